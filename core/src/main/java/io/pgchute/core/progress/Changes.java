package io.pgchute.core.progress;

import io.pgchute.core.history.RunningLoad;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Picks the readings that are worth writing. Queued loads stand still, so only the stalest reading
 * is repeated to show that their writer lives. For one thread.
 */
public final class Changes {
  private static final long HEARTBEAT = TimeUnit.SECONDS.toNanos(3);

  /**
   * Figures are written once in this share of a load's age. Its own transaction keeps every old
   * version of its row from being vacuumed.
   */
  private static final long AGE_PER_WRITE = 1000;

  private record Sent(UUID key, RunningLoad load, long nanos) {}

  /** A reading, under a key that stays the same for as long as its tracker lives. */
  public record Change(UUID key, Tracker.Reading reading) {}

  private final Map<Tracker, Sent> sent = new HashMap<>();
  private long beatAt = System.nanoTime();

  /** What has changed since the last call, or everything. */
  public List<Change> among(List<Tracker> loads, boolean everything) {
    long now = System.nanoTime();
    sent.keySet().retainAll(Set.copyOf(loads));
    Sent repeated = null;
    if (now - beatAt > HEARTBEAT) {
      beatAt = now;
      repeated =
          sent.values().stream()
              .min(Comparator.comparingLong(one -> one.nanos() - now))
              .orElse(null);
    }
    List<Change> changes = new ArrayList<>();
    for (Tracker load : loads) {
      Tracker.Reading reading = load.read();
      Sent last = sent.get(load);
      long pause = Math.min(HEARTBEAT, load.ageNanos() / AGE_PER_WRITE);
      if (last == null
          || everything
          || last.equals(repeated)
          || !state(last.load()).equals(state(reading.load()))
          || (now - last.nanos() >= pause
              && !figures(last.load()).equals(figures(reading.load())))) {
        UUID key = last == null ? UUID.randomUUID() : last.key();
        sent.put(load, new Sent(key, reading.load(), now));
        changes.add(new Change(key, reading));
      }
    }
    return changes;
  }

  /** The keys of the loads that were last given. */
  List<UUID> keys() {
    return sent.values().stream().map(Sent::key).toList();
  }

  private static List<?> state(RunningLoad load) {
    return Arrays.asList(load.table(), load.phase(), load.detail(), load.pid());
  }

  private static List<?> figures(RunningLoad load) {
    RunningLoad.Gauge gauge = load.gauge();
    return Arrays.asList(gauge.rows(), gauge.bytesPerSecond(), gauge.percent(), gauge.etaSeconds());
  }
}

package io.pgchute.topics.client;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.topics.message.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers one load's outcome from each connector that it is for. */
final class Watch {
  private static final List<LoadState> WORST_FIRST =
      List.of(
          LoadState.FAILED,
          LoadState.CANCELLED,
          LoadState.CHECKED,
          LoadState.COMMITTED,
          LoadState.DUPLICATE);

  private final UUID loadId;
  private final List<String> connectors;
  private final Progress.Listener progress;
  private final Map<String, LoadResult> outcomes = new HashMap<>();
  private boolean heard;
  private @Nullable LoadException blindness;

  Watch(UUID loadId, List<String> connectors, Progress.Listener progress) {
    this.loadId = loadId;
    this.connectors = connectors;
    this.progress = progress;
  }

  synchronized void accept(Status status) {
    if (!connectors.contains(status.connector()) || outcomes.containsKey(status.connector())) {
      return;
    }
    if (status instanceof Status.Outcome outcome && outcome.result().loadId().equals(loadId)) {
      outcomes.put(status.connector(), outcome.result());
      notifyAll();
    } else if (status instanceof Status.Running running && running.loadId().equals(loadId)) {
      heard = true;
      progress.update(running.progress());
    } else if (status instanceof Status.Health health && health.problem() != null) {
      String why = health.problem().message();
      progress.update(Progress.waiting("connector " + health.connector() + ": " + why));
    }
  }

  /** Says that the load now waits, unless a connector has spoken of it already. */
  synchronized void announce() {
    if (!heard && !isDecided()) {
      progress.update(Progress.waiting("connector " + String.join(", ", connectors)));
    }
  }

  /** The status topic can no longer be read, so waiting is of no use. */
  synchronized void blind(LoadException why) {
    blindness = why;
    notifyAll();
  }

  synchronized boolean isDecided() {
    return outcomes.keySet().containsAll(connectors);
  }

  /** The outcome, or empty once the time is up. Throws if the broker is lost first. */
  synchronized Optional<LoadResult> await(Duration limit) throws InterruptedException {
    long started = System.nanoTime();
    while (!isDecided()) {
      long left = limit.toNanos() - (System.nanoTime() - started);
      if (blindness != null) {
        throw blindness;
      }
      if (left <= 0) {
        return Optional.empty();
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return Optional.of(combine(connectors, outcomes));
  }

  /** Each database decides for itself: the result is the worst, and its notes list them all. */
  static LoadResult combine(List<String> connectors, Map<String, LoadResult> outcomes) {
    LoadResult worst = Objects.requireNonNull(outcomes.get(worstOf(connectors, outcomes)));
    if (connectors.size() == 1) {
      return worst;
    }
    List<String> notes = new ArrayList<>(worst.notes());
    outcomes.entrySet().stream()
        .filter(outcome -> connectors.contains(outcome.getKey()))
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            o -> notes.add("Connector " + o.getKey() + ": " + o.getValue().state().label() + "."));
    return worst.withNotes(notes);
  }

  /** The connector whose outcome, and whose rejects, stand for all. */
  static String worstOf(List<String> connectors, Map<String, LoadResult> outcomes) {
    Comparator<LoadResult> worstFirst =
        Comparator.<LoadResult>comparingInt(result -> WORST_FIRST.indexOf(result.state()))
            .thenComparing(result -> result.error() == null)
            .thenComparingLong(result -> -result.rows().rejected());
    return connectors.stream().min(Comparator.comparing(outcomes::get, worstFirst)).orElseThrow();
  }
}

package io.pgchute.core.pipeline;

import io.pgchute.core.history.Phases;
import io.pgchute.core.write.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a load was held up by, moment for moment. Where two things went on at once, the moment
 * belongs to the one that the load's own thread was in or waited for. Safe for several threads.
 */
final class Timeline {
  /** Which of two spans gets a moment that both cover: the earlier in this list. */
  enum Rank {
    WAITING,
    /** A stage on the load's own thread, such as an index build in the midst of the writing. */
    OWN_STAGE,
    SENDING,
    LANE_STAGE,
    /** The end of the writing, in which the load's thread may only be waiting for its lanes. */
    FINISHING
  }

  private record Span(String phase, Rank rank, long from, long to) {}

  private final List<Span> spans = new ArrayList<>();
  private final @Nullable Duration publishing;
  private @Nullable Thread owner;
  private long begun;

  /** {@code publishing} is null on the direct route, where nothing comes before the run. */
  Timeline(@Nullable Duration publishing) {
    this.publishing = publishing;
  }

  /** Called by the load's own thread as a pass starts. All of an earlier pass was in vain. */
  synchronized void begin() {
    if (owner == null) {
      begun = System.nanoTime();
    } else {
      spans.clear();
      add("retry", Rank.WAITING, begun);
    }
    owner = Thread.currentThread();
  }

  /** Adds a span that ends now. */
  synchronized void add(String phase, Rank rank, long startedNanos) {
    spans.add(new Span(phase, rank, startedNanos - begun, System.nanoTime() - begun));
  }

  synchronized void addStage(String stage, long startedNanos) {
    Rank own = stage.equals(Report.WAIT) ? Rank.WAITING : Rank.OWN_STAGE;
    add(stage, Thread.currentThread().equals(owner) ? own : Rank.LANE_STAGE, startedNanos);
  }

  /** The phases of a load that has taken that long by now. */
  synchronized Map<String, Double> phases(double seconds) {
    Map<String, Double> measured = new HashMap<>();
    if (publishing != null) {
      double before = Math.max(0, seconds - (System.nanoTime() - begun) / 1e9);
      double published = Math.min(before, publishing.toMillis() / 1000.0);
      measured.put("publish", published);
      measured.put("queue", before - published);
    }
    NavigableMap<Long, Long> covered = new TreeMap<>();
    for (Rank rank : Rank.values()) {
      for (Span span : spans) {
        if (span.rank() == rank) {
          String phase = span.phase();
          measured.put(phase, measured.getOrDefault(phase, 0.0) + cover(covered, span) / 1e9);
        }
      }
    }
    return Phases.fit(measured, seconds);
  }

  /** Joins the span to disjoint ones, kept as start and end, and returns how much it adds. */
  private static long cover(NavigableMap<Long, Long> covered, Span span) {
    long from = span.from();
    long to = span.to();
    long before = 0;
    for (Map.Entry<Long, Long> other = covered.floorEntry(to);
        other != null && other.getValue() >= from;
        other = covered.floorEntry(to)) {
      before += other.getValue() - other.getKey();
      from = Math.min(from, other.getKey());
      to = Math.max(to, other.getValue());
      covered.remove(other.getKey());
    }
    covered.put(from, to);
    return to - from - before;
  }
}

package io.pgchute.core.history;

import io.pgchute.core.result.LoadResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shares a load's time out among phases that do not overlap, and add up to its seconds. */
public final class Phases {
  /** Every phase, in order. */
  public static final List<String> ALL =
      List.of(
          "publish",
          "queue",
          "retry",
          "wait",
          "delete",
          "write",
          "merge",
          "index",
          "analyze",
          "exchange",
          "commit",
          "other");

  private Phases() {}

  /** Whole milliseconds. The last phase gets what is left, and none gets more than there is. */
  public static Map<String, Double> fit(Map<String, Double> measured, double seconds) {
    Map<String, Double> phases = new LinkedHashMap<>();
    long left = Math.round(seconds * 1000);
    for (String phase : ALL) {
      long millis =
          phase.equals("other")
              ? left
              : Math.min(left, Math.round(measured.getOrDefault(phase, 0.0) * 1000));
      if (millis > 0) {
        phases.put(phase, millis / 1000.0);
        left -= millis;
      }
    }
    return phases;
  }

  /** A result from an earlier release has only its stages to go by. */
  static Map<String, Double> of(LoadResult result) {
    Map<String, Double> measured = result.profile().phases();
    if (measured.isEmpty()) {
      measured = new HashMap<>(result.profile().seconds());
      measured.merge("write", measured.getOrDefault("waitForBatches", 0.0), Double::sum);
    }
    return fit(measured, result.seconds());
  }

  /** The first report of a commit counts a little time that the ledger, and its phases, do not. */
  static LoadResult asRecorded(LoadResult result) {
    long millis = 0;
    for (double time : result.profile().phases().values()) {
      millis += Math.round(time * 1000);
    }
    return millis == 0 ? result : result.timed(millis / 1000.0, result.profile());
  }
}

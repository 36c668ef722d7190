package io.pgchute.core.history;

import io.pgchute.core.result.LoadResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shares a load's time out among the phases that follow one another. */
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

  static Map<String, Double> of(LoadResult result) {
    Map<String, Double> stages = result.profile().seconds();
    Map<String, Double> phases = new LinkedHashMap<>();
    double left = result.seconds();
    for (String phase : ALL) {
      double time = phase.equals("other") ? left : stages.getOrDefault(phase, 0.0);
      time += phase.equals("write") ? stages.getOrDefault("waitForBatches", 0.0) : 0;
      if (time > 0) {
        phases.put(phase, time);
        left -= time;
      }
    }
    return phases;
  }
}

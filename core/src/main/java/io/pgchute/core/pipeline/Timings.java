package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.result.Profile;
import io.pgchute.core.write.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up where one load's time goes. Safe for several threads. */
final class Timings {
  static final String PARSE = "parse";
  static final String WRITE = "write";
  static final String WAIT = "waitForBatches";
  static final String COMMIT = "commit";
  static final String TRANSACTION = "transaction";

  private final String feedStage;
  private final Map<String, Double> seconds = new LinkedHashMap<>();
  private final Map<String, Long> chunks = new TreeMap<>();

  private final Timeline timeline;
  private int lanes;

  Timings(String feedStage, Timeline timeline) {
    this.timeline = timeline;
    this.feedStage = feedStage;
    List.of(feedStage, PARSE, WAIT, WRITE).forEach(stage -> seconds.put(stage, 0.0));
  }

  /** Adds the time since {@code startedNanos} to a stage. */
  synchronized void add(String stage, long startedNanos) {
    seconds.merge(stage, (System.nanoTime() - startedNanos) / 1e9, Double::sum);
  }

  /** As {@link #add}, for a stage that is a phase too. */
  void spent(String stage, long startedNanos) {
    timeline.addStage(stage, startedNanos);
    if (!stage.equals(Report.WAIT)) {
      add(stage, startedNanos);
    }
  }

  Timeline timeline() {
    return timeline;
  }

  synchronized void set(String stage, long startedNanos) {
    seconds.remove(stage);
    add(stage, startedNanos);
  }

  synchronized void parsed(Batch batch) {
    seconds.merge(PARSE, batch.parseNanos() / 1e9, Double::sum);
    chunks.merge(batch.parser(), 1L, Long::sum);
  }

  synchronized void lanes(int count) {
    lanes = count;
  }

  synchronized Profile profile() {
    return new Profile(seconds, bottleneck(), chunks, lanes);
  }

  private String bottleneck() {
    if (chunks.isEmpty()) {
      return "";
    }
    if (time(WRITE) + time(COMMIT) >= time(WAIT)) {
      return WRITE;
    }
    return time(feedStage) > time(PARSE) / chunks.size() ? feedStage : PARSE;
  }

  private double time(String stage) {
    return seconds.getOrDefault(stage, 0.0);
  }
}

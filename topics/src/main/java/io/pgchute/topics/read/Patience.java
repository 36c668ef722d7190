package io.pgchute.topics.read;

import java.time.Duration;

/**
 * How long a coordinator's loads wait for a task's batch. Once a wait has been in vain it is short
 * until a batch comes again, or a backlog of loads would each pay for it in full.
 */
public final class Patience {
  private static final Duration SHORT = Duration.ofMillis(100);

  private final Duration full;
  private volatile boolean disappointed;

  public Patience(Duration full) {
    this.full = full;
  }

  long nanos() {
    return Math.min(full.toNanos(), disappointed ? SHORT.toNanos() : Long.MAX_VALUE);
  }

  void batchCame(boolean came) {
    disappointed = !came;
  }
}

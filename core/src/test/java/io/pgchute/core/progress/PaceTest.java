package io.pgchute.core.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Step;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final long SECOND = 1_000_000_000L;

  private static Progress at(long bytes) {
    return new Progress(Progress.Phase.WRITING, bytes, 10_000, bytes / 10, "");
  }

  /** 100 bytes a second for 30 seconds, and then 10 a second for 30 more. */
  private static Pace slowedDown() {
    Pace pace = Pace.start(at(0), 0);
    for (int second = 1; second <= 60; second++) {
      pace = pace.next(at(second <= 30 ? 100L * second : 2700 + 10L * second), second * SECOND);
    }
    return pace;
  }

  @Test
  void ratesAndTimeLeftFollowTheLastTenSeconds() {
    assertThat(slowedDown().gauge(60 * SECOND, 60))
        .isEqualTo(new RunningLoad.Gauge(330, 3300, 10_000L, 1.0, 10.0, 60, 33.0, 670.0));
  }

  @Test
  void loadThatStandsStillHasNoSpeedAndNoEnd() {
    assertThat(slowedDown().gauge(71 * SECOND, 71))
        .isEqualTo(new RunningLoad.Gauge(330, 3300, 10_000L, 0.0, 0.0, 71, 33.0, null));
  }

  @Test
  void stepHasATimeLeftOfItsOwnAndNoRates() {
    Pace pace =
        slowedDown()
            .next(Step.INDEXING.after(at(10_000), "a", 0.0), 100 * SECOND)
            .next(Step.INDEXING.after(at(10_000), "b", 20.0), 102 * SECOND);

    assertThat(pace.gauge(102 * SECOND, 102))
        .isEqualTo(new RunningLoad.Gauge(1000, 10_000, 10_000L, null, null, 102, 20.0, 8.0));
  }
}

package io.pgchute.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.write.Report;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final long SECOND = 1_000_000_000L;

  /** Every span ends now, so each has only what the ones that outrank it leave. */
  @Test
  void aMomentBelongsToOnePhase() throws InterruptedException {
    Timeline timeline = new Timeline(null);
    timeline.begin();
    long now = System.nanoTime();
    timeline.add("merge", Timeline.Rank.FINISHING, now - 1500 * SECOND);
    for (int lanes = 0; lanes < 2; lanes++) {
      Thread lane = new Thread(() -> timeline.addStage("index", now - 1000 * SECOND));
      lane.start();
      lane.join();
    }
    timeline.add("write", Timeline.Rank.SENDING, now - 600 * SECOND);
    timeline.addStage("exchange", now - 300 * SECOND);
    timeline.addStage(Report.WAIT, now - 100 * SECOND);

    assertThat(timeline.phases(2100).entrySet())
        .extracting(phase -> phase.getKey() + " " + Math.round(phase.getValue() / 100))
        .containsExactly("wait 1", "write 3", "merge 5", "index 4", "exchange 2", "other 6");
  }

  @Test
  void whatCameBeforeTheRunIsPublishingAndThenQueueingWhateverTheClocksSay() {
    Timeline timeline = new Timeline(Duration.ofSeconds(400));
    timeline.begin();

    assertThat(timeline.phases(1000)).containsEntry("publish", 400.0);
    assertThat(timeline.phases(1000).get("queue")).isBetween(500.0, 600.0);
    assertThat(timeline.phases(300)).containsKey("publish").doesNotContainKey("queue");
    assertThat(timeline.phases(0)).isEmpty();
  }
}

package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTest extends InboxFixture {
  @Test
  void oldestWaitIsThatOfAnyFileSinceItCameAndOutlastsARestart() throws Exception {
    Files.setLastModifiedTime(drop("t/b.csv", "1"), FileTime.fromMillis(0));
    long dropped = Clock.now();
    await(() -> Clock.now() > dropped + 300);
    leaveClaimed();
    drop("t/a.csv", "2");
    route.down = true;
    FileBridge bridge = serve();
    await(() -> bridge.state().problem() != null);

    long waited = Clock.now() - dropped;
    BridgeState state = bridge.state();
    assertThat(state.waitingFiles()).isEqualTo(2);
    assertThat(state.oldestWait()).isBetween(Duration.ofMillis(waited - 20), Duration.ofHours(1));

    route.down = false;
    await(() -> bridge.state().equals(new BridgeState(true, null, 0, Duration.ZERO, List.of())));
  }

  @Test
  void outageEndsWithNoFileToShowIt() {
    route.down = true;
    FileBridge bridge = serve();
    await(() -> bridge.state().problem() != null);
    route.down = false;
    awaitNotice("can be taken again");

    await(() -> bridge.state().problem() == null);
  }

  @Test
  void onlyTheLocksHolderIsServing() throws Exception {
    Path inTheWay = drop("_work", "");
    FileBridge first = serve();
    await(() -> first.state().problem() != null);
    assertThat(first.state().serving()).isFalse();
    Files.delete(inTheWay);
    await(() -> first.state().serving());

    FileBridge second = serve();
    awaitNotice("Standing by");
    assertThat(second.state()).isEqualTo(BridgeState.idle(null));
    first.close();
    assertThat(first.state()).isEqualTo(BridgeState.idle(null));
    await(() -> second.state().serving());
  }

  @Test
  void thousandsOfUnreadyFilesAreCountedAndKeepNoReadyOneWaiting() throws Exception {
    ready = Readiness.MARKER;
    for (int i = 0; i < 2000; i++) {
      Files.createFile(inbox.resolve("t" + i + ".csv"));
    }
    FileBridge bridge = serve();
    await(() -> bridge.state().waitingFiles() == 2000);
    Files.delete(inbox.resolve("t0.csv"));
    drop("t1999.csv.done", "");

    await(() -> bridge.state().waitingFiles() == 1998);
    assertThat(route.committed).containsExactly("t1999:");
  }

  /** In turn, their quiet periods would outlast the limit on a test. */
  @Test
  void filesDroppedTogetherWaitOutOneQuietPeriodTogether() throws Exception {
    ready = Readiness.QUIET;
    quiet = Duration.ofSeconds(1);
    for (int i = 100; i < 200; i++) {
      drop("t/" + i + ".csv", i + "\n");
    }

    assertThat(runOnce()).hasSize(100);
  }
}

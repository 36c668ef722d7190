package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class OutageTest extends InboxFixture {
  @Test
  void serviceLeavesFilesInPlaceSaysWhyOnceAndGoesOn() throws Exception {
    route.down = true;
    drop("t/a.csv", "1\n");
    serve();
    await(() -> route.checks.get() >= 3);
    assertThat(files()).containsExactly("t/a.csv");

    route.down = false;
    awaitFinished(1);

    assertThat(notices).containsExactly("Waiting: Down, try 1", "Loads can be taken again.");
  }

  @Test
  void lostRepliesAreAskedForUnderTheSameId() throws Exception {
    route.afterCommit = FakeRoute.OUTAGE;
    drop("t/a.csv", "1\n");
    serve();
    await(() -> route.calls.size() >= 3);

    route.afterCommit = FakeRoute.NOTHING;
    awaitFinished(1);

    assertThat(route.calls).extracting(Load::id).containsOnly(finished.get(0).loadId());
    assertThat(finished.get(0).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(noticesWith("The broker has gone.")).hasSize(1);
  }

  @Test
  void singlePassFailsAndTouchesNothing() throws Exception {
    route.down = true;
    drop("t/a.csv", "1\n");

    assertThatThrownBy(this::runOnce).isInstanceOf(LoadException.class).hasMessage("Down, try 1");

    assertThat(files()).containsExactly("t/a.csv");
  }

  @Test
  void pendingLoadHoldsItsTableAndIsFinishedFirstWithItsOwnOptions() throws Exception {
    defaults = LoadSpec.EMPTY.with(Option.DELIMITER, ";");
    route.pending = true;
    drop("t/b.csv", "1\n");
    drop("t/c.csv", "3\n");
    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.PENDING);

    defaults = LoadSpec.EMPTY;
    route.pending = false;
    drop("t/a.csv", "2\n");
    runOnce();

    assertThat(route.committed).containsExactly("t:1\n", "t:2\n", "t:3\n");
    assertThat(route.calls.get(1).id()).isEqualTo(route.calls.get(0).id());
    assertThat(route.calls.get(1).spec().find(Option.DELIMITER)).contains(";");
  }

  @Test
  void faultInOneLoadStopsOnlyItsTable() throws Exception {
    drop("t/a.csv", "1\n");
    drop("u/a.csv", "2\n");
    route.afterRead =
        load -> {
          if (load.spec().table().equals("t")) {
            throw new IllegalStateException("broken");
          }
        };
    serve();
    awaitFinished(1);
    awaitNotice("Internal error");

    route.afterRead = FakeRoute.NOTHING;
    awaitFinished(2);

    assertThat(route.committed).containsExactly("u:2\n", "t:1\n");
  }

  @Test
  void standbyFinishesTheLoadThatClosingInterrupted() throws Exception {
    CountDownLatch reading = new CountDownLatch(1);
    route.afterRead =
        load -> {
          route.afterRead = FakeRoute.NOTHING;
          reading.countDown();
          new CountDownLatch(1).await();
        };
    drop("t/a.csv", "1\n");
    FileBridge first = serve();
    reading.await();
    serve();
    awaitNotice("Standing by");
    assertThatThrownBy(this::runOnce).hasMessageContaining("Another bridge");

    first.close();
    awaitFinished(1);

    assertThat(route.calls).hasSize(2).extracting(Load::id).containsOnly(finished.get(0).loadId());
  }

  @Test
  void serviceOutlivesTheRemovalOfItsWorkFolder() throws Exception {
    serve();
    await(() -> watching.get() == 1);
    shell("mv _work _old");
    await(() -> watching.get() == 2);

    drop("t/a.csv", "1\n");
    awaitFinished(1);

    assertThat(noticesWith("_work/lock was removed")).hasSize(1);
  }
}

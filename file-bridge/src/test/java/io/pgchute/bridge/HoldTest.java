package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HoldTest extends InboxFixture {
  @BeforeEach
  void upsert() {
    defaults = LoadSpec.EMPTY.with(Option.MODE, "upsert");
  }

  @Test
  void failureHoldsItsOwnTableAcrossRunsUntilItIsDroppedAgain() throws Exception {
    drop("t/2.csv", "bad");
    drop("t/3.csv", "3");
    drop("u/3.csv", "3");
    assertThat(runOnce()).hasSize(2);

    drop("public.t/1.csv", "1");
    assertThat(runOnce())
        .singleElement()
        .satisfies(
            result -> {
              assertThat(result.state()).isEqualTo(LoadState.FAILED);
              assertThat(result.error().describe()).contains("2.csv", "holds back 2 files");
            });
    assertThat(noticesWith("_failed/t/2.csv holds back the files of t")).hasSize(2);

    drop("t/2.csv", "2");
    assertThat(runOnce()).allMatch(result -> result.error() == null);
    assertThat(route.committed).containsExactly("u:3", "t:2", "public.t:1", "t:3");
    assertThat(files()).contains("_failed/t/2.csv").noneMatch(name -> name.startsWith("_work"));
  }

  @Test
  void holdWithNothingBehindItFailsNoLaterRun() throws Exception {
    fail("t/a.csv");

    assertThat(runOnce()).isEmpty();
  }

  @Test
  void removalFromFailedEndsTheHoldInAServiceAndInAPass() throws Exception {
    Files.delete(fail("u/a.csv"));
    drop("u/b.csv", "1");
    runOnce();
    assertThat(route.committed).containsExactly("u:1");

    drop("t/a.csv", "bad");
    drop("t/b.csv", "2");
    FileBridge bridge = serve();
    await(() -> bridge.state().holds().size() == 1);
    assertThat(bridge.state().waitingFiles()).isEqualTo(1);
    Files.delete(inbox.resolve("_failed/t/a.csv"));
    awaitFinished(4);
    await(() -> bridge.state().holds().isEmpty());
    assertThat(route.committed).containsExactly("u:1", "t:2");
  }

  @Test
  void secondFailureTakesOverAndItsTaggedCopyCanBeMovedBack() throws Exception {
    fail("t.csv");
    Path copy = fail("t.csv");
    drop("t/a.csv", "2");
    assertThat(copy.getFileName().toString()).matches("t\\.[0-9a-f]{8}\\.csv");
    Files.delete(inbox.resolve("_failed/t/t.csv"));
    runOnce();
    assertThat(route.committed).isEmpty();

    Files.move(Files.writeString(copy, "1"), inbox.resolve(copy.getFileName()));
    runOnce();
    assertThat(route.committed).containsExactly("t:1", "t:2");
    assertThat(resultOf("_done/t/t.csv").files()).containsExactly("t.csv");
  }

  @Test
  void movedBackFileThatIsNotReadyKeepsTheHold() throws Exception {
    Files.move(Files.writeString(fail("t/b.csv"), "1"), inbox.resolve("t/b.csv"));
    ready = Readiness.MARKER;
    drop("t/a.csv", "2");
    drop("t/a.csv.done", "");
    runOnce();
    assertThat(route.committed).isEmpty();

    drop("t/b.csv.done", "");
    runOnce();
    assertThat(route.committed).containsExactly("t:1", "t:2");
  }

  @Test
  void folderOfTheSameNameIsNotTheFileDroppedAgain() throws Exception {
    Files.delete(fail("t"));
    drop("t/a.csv", "1");
    runOnce();

    assertThat(route.committed).containsExactly("t:1");
  }

  @Test
  void cancelledFileHoldsToo() throws Exception {
    drop("t/a.csv", "1");
    drop("t/b.csv", "2");
    route.afterRead = load -> route.cancel(load.id());

    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.CANCELLED);
  }

  @Test
  void holdFollowsItsFileToTheTableThatAMendedRuleGives() throws Exception {
    fail("t/a.csv");
    drop("t/pgchute.properties", "table=orders\n");
    drop("t/b.csv", "2");
    runOnce();
    assertThat(route.committed).isEmpty();

    drop("t/a.csv", "1");
    runOnce();
    assertThat(route.committed).containsExactly("orders:1", "orders:2");
  }

  @Test
  void continueEndsAHoldAndOutranksTheCommandLine() throws Exception {
    defaults = LoadSpec.EMPTY;
    onFailure = OnFailure.HOLD;
    drop("t/b.csv", "bad");
    drop("t/c.csv", "1");
    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.FAILED);

    drop("t/pgchute.properties", "on-failure=continue\n");
    drop("t/a.csv", "bad");
    runOnce();
    assertThat(route.committed).containsExactly("t:1");
  }

  @Test
  void failureThatLeftNoHoldHoldsNothing() throws Exception {
    drop("_failed/t/a.csv", "bad");
    drop("_failed/t/a.csv.result.json", "{}");
    drop("t/b.csv", "1");
    runOnce();

    assertThat(route.committed).containsExactly("t:1");
  }

  private Path fail(String name) throws Exception {
    drop(name, "bad");
    runOnce();
    return moved.get(moved.size() - 1);
  }
}

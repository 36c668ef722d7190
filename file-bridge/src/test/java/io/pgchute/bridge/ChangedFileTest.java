package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ChangedFileTest extends InboxFixture {
  @Test
  void changeDuringTheReadAbortsTheTryAndKeepsTheId() throws Exception {
    drop("t/a.csv", "1\n");
    drop("t/b.csv", "3\n");
    rewriteDuringFirstRead("1\n2\n");

    runOnce();

    assertThat(route.committed).containsExactly("t:1\n2\n", "t:3\n");
    assertThat(route.calls.get(1).id()).isEqualTo(route.calls.get(0).id());
    assertThat(noticesWith("changed after it was taken")).hasSize(1);
  }

  @Test
  void failureOfAnIncompleteFileIsNotHeldAgainstTheWholeOne() throws Exception {
    drop("t/a.csv", "bad");
    rewriteDuringFirstRead("badge\n");

    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.COMMITTED);

    assertThat(route.committed).containsExactly("t:badge\n");
    assertThat(route.calls).extracting(Load::id).doesNotHaveDuplicates();
  }

  @Test
  void rewriteOfTheSameSizeAfterTheCommitIsNoticed() throws Exception {
    drop("t/a.csv", "1\n");
    route.afterCommit =
        load ->
            Files.setLastModifiedTime(
                Files.writeString(claimedFile(), "2\n"), FileTime.fromMillis(0));

    runOnce();

    assertThat(route.committed).containsExactly("t:1\n");
    assertThat(resultOf("_failed/t/a.csv").error().message()).contains("changed afterwards");
  }

  @Test
  void newVersionWaitsWhileTheOldOneMayStillCommit() throws Exception {
    drop("t/a.csv", "1\n");
    route.pending = true;
    runOnce();
    append(claimedFile(), "2\n");

    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.PENDING);

    assertThat(route.calls).hasSize(1);
    assertThat(claimedFile()).hasContent("1\n2");
  }

  @Test
  void refusedRetryDoesNotHideAnEarlierCommit() throws Exception {
    drop("t/a.csv", "1\n");
    leaveCommitted();
    route.afterRead =
        load -> {
          throw new LoadException(ErrorCode.BAD_INPUT, "Permission to read it is denied.");
        };

    runOnce();

    assertThat(resultOf("_done/t/a.csv").state()).isEqualTo(LoadState.COMMITTED);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void fileThatWasRenamedTooEarlyIsNotDoneWhileItsWriterHasIt() throws Exception {
    try (OutputStream out =
        Files.newOutputStream(drop("t/a.csv", "1\n"), StandardOpenOption.APPEND)) {
      serve();
      awaitNotice("open for writing");
      out.write("2\n".getBytes(UTF_8));
    }
    awaitFinished(1);

    assertThat(resultOf("_failed/t/a.csv").error().code()).isEqualTo(ErrorCode.INPUT_CHANGED);
  }

  @Test
  void fileRemovedFromItsClaimIsReportedAndTheNextOneLoads() throws Exception {
    drop("t/a.csv", "1\n");
    drop("t/b.csv", "2\n");
    route.afterCommit =
        load -> {
          route.afterCommit = FakeRoute.NOTHING;
          Files.delete(claimedFile());
        };

    runOnce();

    assertThat(noticesWith("t/a.csv: It was removed"))
        .singleElement()
        .asString()
        .endsWith("committed.");
    assertThat(moved).containsExactly(inbox.resolve("_done/t/b.csv"));
  }

  private void rewriteDuringFirstRead(String text) {
    route.afterRead =
        load -> {
          route.afterRead = FakeRoute.NOTHING;
          Files.writeString(claimedFile(), text);
        };
  }
}

package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTest extends InboxFixture {
  @Test
  void linksAndPipesAreLeftAloneAndHoldNothingBack() throws Exception {
    Path elsewhere = Files.writeString(outside.resolve("a.csv"), "0\n");
    link("t/a.csv", elsewhere);
    link("u", outside);
    link("v.csv", outside.resolve("missing"));
    shell("mkfifo t/b.csv");
    drop("t/c.csv", "1\n");

    runOnce();

    assertThat(route.committed).containsExactly("t:1\n");
    assertThat(noticesWith("symbolic link")).hasSize(3);
    assertThat(noticesWith("not a regular file")).hasSize(1);
    assertThat(elsewhere).exists();
  }

  @ParameterizedTest
  @CsvSource({"_done, 1", "_done/t, 1", "_failed, bad", "_failed/t, bad"})
  void linkedArchiveKeepsTheFileClaimedUntilTheLinkGoes(String name, String text) throws Exception {
    Path link = link(name, outside);
    drop("t/a.csv", text);

    assertThat(runOnce()).extracting(LoadResult::state).containsExactly(LoadState.PENDING);
    assertThat(outside).isEmptyDirectory();
    assertThat(noticesWith(name + " is a symbolic link")).hasSize(1);

    Files.delete(link);
    runOnce();

    assertThat(moved.get(0)).hasContent(text);
    assertThat(route.ledger).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"_work", "_work/lock"})
  void linkedWorkFolderIsRefused(String name) throws Exception {
    link(name, name.equals("_work") ? outside : outside.resolve("lock"));
    drop("t/a.csv", "1\n");

    assertThatThrownBy(this::runOnce).hasMessageContaining(name + " is ");

    assertThat(outside).isEmptyDirectory();
    assertThat(route.calls).isEmpty();
  }

  @Test
  void claimedFileThatBecameALinkIsNotRead() throws Exception {
    drop("t/a.csv", "1\n");
    leaveClaimed();
    Path data = claimedFile();
    Files.createSymbolicLink(data, Files.move(data, outside.resolve("a.csv")));

    runOnce();

    assertThat(route.committed).isEmpty();
    assertThat(inbox.resolve("t/a.csv")).isSymbolicLink();
  }

  @Test
  void claimThatBecameALinkIsNotFollowed() throws Exception {
    drop("t/a.csv", "1\n");
    leaveClaimed();
    Path claim = claims().get(0);
    Files.createSymbolicLink(claim, Files.move(claim, outside.resolve("claim")));

    runOnce();

    assertThat(route.committed).isEmpty();
    assertThat(outside.resolve("claim/data")).exists();
  }

  @Test
  void inboxItselfMayBeALink() throws Exception {
    inbox = Files.createSymbolicLink(outside.resolve("inbox"), inbox);
    drop("t/a.csv", "1\n");

    runOnce();

    assertThat(inbox.resolve("_done/t/a.csv")).hasContent("1");
  }

  private Path link(String name, Path target) throws IOException {
    Path link = inbox.resolve(name);
    Files.createDirectories(link.getParent());
    return Files.createSymbolicLink(link, target);
  }
}

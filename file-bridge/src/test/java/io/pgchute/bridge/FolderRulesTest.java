package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FolderRulesTest extends InboxFixture {
  private static final String RULES = "t/pgchute.properties";

  @Test
  void rulesSendFilesToTablesInNameOrderAcrossFolders() throws Exception {
    maxLoads = 4;
    drop(
        "v/pgchute.properties",
        "o.include=*-o.csv\no.table=orders\nr.include=*-r.csv, *-x*\nr.table=returns\nx.include=*-x.csv\n");
    drop("w/pgchute.properties", "table=public.Orders\n");
    drop("pgchute.properties", "include=*-top.csv\ntable=orders\nskip=1\n");
    for (String name :
        List.of(
            "v/1-o.csv",
            "w/2.csv",
            "3-top.csv",
            "v/4-o.csv",
            "v/5-r.csv",
            "v/6-x.csv",
            "v/7.csv",
            "u/8.csv")) {
      drop(name, name);
    }

    assertThat(runOnce()).allMatch(result -> result.state() == LoadState.COMMITTED);

    assertThat(route.committed)
        .filteredOn(load -> load.contains("rders:"))
        .containsExactly(
            "orders:v/1-o.csv", "public.Orders:w/2.csv", "orders:3-top.csv", "orders:v/4-o.csv");
    assertThat(route.committed).hasSize(6).contains("returns:v/5-r.csv");
    assertThat(specOf("8.csv")).isEqualTo("{\"table\":\"u\"}");
    assertThat(files())
        .contains(
            "_done/v/1-o.csv", "_done/w/2.csv", "_done/orders/3-top.csv", "v/6-x.csv", "v/7.csv");
    assertThat(notices)
        .containsExactly(
            "v/6-x.csv: Left alone: several rules in v/pgchute.properties match it: r, x.",
            "v/7.csv: Left alone: no rule in v/pgchute.properties matches it.");
  }

  @Test
  void unmatchedFileIsReportedOnceAndTakenWhenARuleComesToMatchIt() throws Exception {
    drop(RULES, "include=b*\n");
    drop("t/a.csv", "1");
    serve();
    awaitNotice("no rule");
    drop(RULES, "include=b*, c*\n");
    drop("t/c.csv", "2");
    awaitFinished(1);
    drop(RULES, "include=*\nmode=ignore\n");
    awaitFinished(2);

    assertThat(specOf("a.csv")).contains("ignore");
    assertThat(notices).hasSize(1);
  }

  @Test
  void wrongRuleHoldsItsOwnFolderUntilItIsMended() throws Exception {
    drop(RULES, "skip=1\nmoed=upsert\n");
    drop("t/a.csv", "1");
    drop("u/a.csv", "2");
    String why = "t/pgchute.properties:2: There is no key \"moed\". Did you mean mode?";

    assertThat(runOnce())
        .filteredOn(result -> result.state() == LoadState.FAILED)
        .singleElement()
        .satisfies(result -> assertThat(result.error().describe()).startsWith(why));
    assertThat(route.committed).containsExactly("u:2");

    FileBridge bridge = serve();
    await(() -> !bridge.state().holds().isEmpty());
    assertThat(bridge.state().waitingFiles()).isEqualTo(1);
    drop(RULES, "mode=upsert\n");
    awaitFinished(2);
    assertThat(specOf("a.csv")).contains("upsert");
    assertThat(notices)
        .satisfiesExactly(
            line -> assertThat(line).startsWith(why),
            line -> assertThat(line).contains("in order again"));
    assertThat(bridge.state().holds()).isEmpty();
  }

  @Test
  void noFileLoadsWhileAnEditorSaves() throws Exception {
    serve();
    await(() -> watching.get() == 1);
    Path file = drop(RULES, "mode=upsert\n");
    drop("t/1.csv", "1");
    awaitFinished(1);

    Files.move(file, inbox.resolve(RULES + "~"));
    dropBesideAnotherFolders("2");
    Files.writeString(file, "");
    dropBesideAnotherFolders("3");
    append(file, "skip=1\n");
    dropBesideAnotherFolders("4");
    append(file, "mode=upsert\n");
    awaitFinished(7);

    assertThat(route.calls)
        .filteredOn(load -> load.spec().table().equals("t"))
        .hasSize(4)
        .allMatch(load -> load.spec().get(Option.MODE).equals("upsert"));
    assertThat(files()).contains(RULES + "~");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void rulesThatAreOpenForWritingAreNotUsed() throws Exception {
    try (OutputStream out =
        Files.newOutputStream(drop(RULES, "skip=1\n"), StandardOpenOption.APPEND)) {
      drop("t/a.csv", "1");

      assertThat(runOnce())
          .singleElement()
          .satisfies(
              result -> assertThat(result.error().message()).contains("still being written"));
      out.write("mode=upsert\n".getBytes(UTF_8));
    }
    runOnce();
    assertThat(specOf("a.csv")).contains("upsert");
  }

  @Test
  void rulesAreCheckedBeforeEachClaimAndAClaimKeepsItsOwn() throws Exception {
    drop("t/a.csv", "1");
    leaveClaimed();
    drop("t/b.csv", "2");
    route.afterCommit = load -> Files.writeString(inbox.resolve(RULES), "mode=upsert\n");
    runOnce();

    assertThat(specOf("a.csv")).doesNotContain("upsert");
    assertThat(specOf("b.csv")).contains("upsert");
  }

  @Test
  void rulesThatStayAwayCeaseToApply() throws Exception {
    Path file = drop(RULES, "include=b*\nmode=upsert\n");
    drop("t/a.csv", "1");
    serve();
    awaitNotice("no rule");
    Files.delete(file);
    awaitFinished(1);

    assertThat(specOf("a.csv")).doesNotContain("upsert");
  }

  @Test
  void anotherSpellingIsNoWayRoundAFoldersRules() throws Exception {
    drop(RULES, "mode=upsert\n");
    drop("v/pgchute.properties", "table=orders\n");
    drop("pgchute.properties", "skip=1\n");
    List<String> ways =
        List.of("t.csv", "T/a.csv", "public.t/a.csv", "public . \"t\"/a.csv", "orders.csv");
    for (String name : ways) {
      drop(name, "1");
    }
    drop("u.csv", "2");
    runOnce();

    assertThat(route.committed).containsExactly("u:2");
    assertThat(noticesWith("its table has rules")).hasSameSizeAs(ways);
  }

  @Test
  void rejectFileFindsItsSourcesRuleAndRemovesNoRows() throws Exception {
    drop(
        RULES,
        "a.include=a.csv\na.mode=replace\na.skip=2\na.set=f={file}\nb.include=b.csv.gz\nb.mode=upsert\nb.delete-matching=f={file}\n");
    drop("t/a.csv.0b9f6c1e.rejects.csv", "1");
    drop("t/b.csv.gz.rejects.csv", "2");
    runOnce();

    assertThat(route.calls)
        .extracting(Load::spec)
        .containsExactly(
            LoadSpec.forTable("t").with(Option.SET, "f=a.csv"),
            LoadSpec.forTable("t").with(Option.MODE, "upsert"));
  }

  @Test
  void rejectsOfAFileWithNoExtensionFindItsRule() throws Exception {
    drop(RULES, "include=daily\n");
    drop("t/" + Names.rejectsOf("daily", ".0b9f6c1e"), "1");
    runOnce();

    assertThat(route.committed).containsExactly("t:1");
  }

  @Test
  void ruleChoosesHowItsFilesBecomeReady() throws Exception {
    ready = Readiness.QUIET;
    quiet = Duration.ofMillis(1);
    drop(
        RULES,
        "m.include=m*\nm.table=m\nm.ready=marker\nq.include=q*\nq.table=q\nq.quiet-period=1d\nr.include=r*\nr.quiet-period=1d\nr.ready=rename\n");
    for (String name : List.of("m1.csv", "m1.csv.done", "m2.csv", "q.csv", "r.csv")) {
      drop("t/" + name, name + "\n");
    }
    FileBridge bridge = serve();
    awaitFinished(2);
    bridge.close();

    assertThat(files())
        .filteredOn(name -> name.startsWith("t/"))
        .containsExactlyInAnyOrder(RULES, "t/m2.csv", "t/q.csv");
  }

  @Test
  void linkOrPipeInPlaceOfRulesIsNotOpened() throws Exception {
    drop("t/a.csv", "1");
    drop("u/a.csv", "2");
    Files.createSymbolicLink(
        inbox.resolve(RULES), Files.writeString(outside.resolve("rules"), "skip=1\n"));
    shell("mkfifo u/pgchute.properties");

    assertThat(runOnce())
        .extracting(result -> result.error().describe())
        .satisfiesExactly(
            line -> assertThat(line).contains("symbolic link"),
            line -> assertThat(line).contains("not a regular file"));
    assertThat(route.calls).isEmpty();
  }

  @Test
  void ownFolderOfRulesAloneDecidesAndHoldsEverythingWhileItIsGone() throws Exception {
    rules = Files.createDirectories(outside.resolve("rules/t")).getParent();
    Files.createSymbolicLink(
        rules.resolve(RULES), Files.writeString(outside.resolve("text"), "mode=upsert\n"));
    drop(RULES, "mode=replace\n");
    drop("u/pgchute.properties", "table=t\n");
    for (String name : List.of("t/a.csv", "u/b.csv", "v/c.csv", "t.csv")) {
      drop(name, name);
    }
    FileBridge bridge = serve();
    awaitFinished(1);

    Path away = Files.move(rules, outside.resolve("away"));
    drop("t/d.csv", "4");
    await(() -> bridge.state().problem() != null);
    assertThat(route.calls).hasSize(1);
    Files.move(away, rules);
    awaitFinished(2);

    assertThat(route.calls)
        .hasSize(2)
        .allMatch(load -> load.spec().get(Option.MODE).equals("upsert"));
    assertThat(noticesWith("no rule matches it")).hasSize(3);
    assertThat(noticesWith("Ignored, because")).hasSize(2);
    assertThat(noticesWith("folder of rules")).hasSize(2);
  }

  @Test
  void ownFolderOfRulesMustExistApartFromTheInbox() throws Exception {
    Path inside = Files.createDirectory(inbox.resolve("_rules"));
    Path linkIn = Files.createSymbolicLink(outside.resolve("in"), inside);
    Path linkOut = Files.createSymbolicLink(inbox.resolve("out"), outside);
    for (Path folder : List.of(inbox, inside, linkIn, linkOut, inbox.getParent())) {
      rules = folder;
      assertThatThrownBy(this::bridge).hasMessageContaining("inside each other");
    }
    rules = outside.resolve("missing");
    assertThatThrownBy(this::bridge).hasMessageContaining("is not a folder");
  }

  /** Returns once the bridge has had its chance to take the file. */
  private void dropBesideAnotherFolders(String text) throws IOException {
    drop("t/" + text + ".csv", text);
    drop("u/" + text + ".csv", text);
    await(() -> route.committed.contains("u:" + text));
  }
}

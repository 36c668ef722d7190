package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.bridge.BridgeListener;
import io.pgchute.bridge.BridgeSettings;
import io.pgchute.bridge.FileBridge;
import io.pgchute.bridge.Readiness;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The watched folder in front of a real route. */
class InboxTest extends OnBothRoutes {
  private record Ended(LoadResult result, Path file) {}

  private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
  private @TempDir Path inbox;
  private @TempDir Path outside;
  private FileBridge bridge;

  @BeforeEach
  void start() throws IOException {
    Files.createDirectory(inbox.resolve("t"));
    watch("max-rejects=0");
  }

  private void watch(String... options) {
    BridgeSettings settings =
        new BridgeSettings(
            inbox,
            Input.options("chunk-size=" + chunkSize).overriddenBy(Input.options(options)),
            Readiness.QUIET,
            Duration.ofMillis(20),
            2,
            false);
    BridgeListener listener =
        new BridgeListener() {
          @Override
          public void finished(LoadResult result, Path movedTo) {
            ended.add(new Ended(result, movedTo));
          }
        };
    bridge = new FileBridge(settings, route(), listener);
    Loads.inBackground(
        () -> {
          bridge.run();
          return null;
        });
  }

  @AfterEach
  void stop() {
    bridge.close();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void fileThatIsHeldOpenPastTheQuietPeriodLoadsOnceAndWhole() throws Exception {
    DB.execute("create table other (like t)");
    try (Writer writer = Files.newBufferedWriter(inbox.resolve("t/slow.csv"))) {
      writer.append("id,v\n1,a\n2,ha").flush();
      // These are younger, and wait as long, for they too lack their last line end.
      assertCommitted(drop("other.csv", "1,x").result());
      assertCommitted(drop("other.csv", "2,x").result());
      assertThat(rows()).isEmpty();
      writer.append("lf\n3,c\n");
    }

    assertCommitted(ended.take().result());
    assertThat(rows()).containsExactly("1|a", "2|half", "3|c");
  }

  @Test
  void nameThatComesBackIsJudgedByItsContent() throws Exception {
    List<Ended> drops =
        List.of(
            drop("t/daily.csv", "id,v\n1,a\n"),
            drop("t/daily.csv", "id,v\n1,a\n"),
            drop("t/daily.csv", "id,v\n2,b\n"));

    assertThat(drops)
        .map(drop -> drop.result().state())
        .containsExactly(LoadState.COMMITTED, LoadState.DUPLICATE, LoadState.COMMITTED);
    assertThat(drops).map(Ended::file).doesNotHaveDuplicates().allMatch(Files::exists);
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void badFileIsKeptWithItsCauseAndTheNextOneLoads() throws Exception {
    Ended badRow = drop("t/a.csv", "id,v\n1,a\nx,b\n");
    Ended noTable = drop("nowhere.csv", "1,a\n");

    assertThat(assertBadRow(badRow.result(), 3, "id")).contains("a.csv:3: ");
    assertThat(badRow.file()).startsWith(inbox.resolve("_failed")).hasContent("id,v\n1,a\nx,b\n");
    assertThat(inbox.resolve("_failed/t/a.csv.result.json")).content().contains("\"line\"");
    assertThat(noTable.result().error().message()).contains("nowhere");
    assertCommitted(drop("t/b.csv", "2,b\n").result());
    assertThat(rows()).containsExactly("2|b");
  }

  @Test
  void rejectsComeBackBesideTheFileAndLoadOnceCorrected() throws Exception {
    bridge.close();
    watch("max-rejects=5", "skip=1");

    Ended first = drop("t.csv", "Report\nid,v\n1,a\nx,b\n3,c\n");

    assertThat(first.result().rows()).isEqualTo(new RowCounts(2, 1, 0));
    Path rejects = inbox.resolve("_done/t/t.csv.rejects.csv");
    assertThat(rejects).hasContent("id,v\nx,b\n");
    assertThat(inbox.resolve("_done/t/t.csv.rejects.csv.jsonl"))
        .content()
        .contains("\"line\":4", "\"column\":\"id\"");
    assertThat(inbox.resolve("_done/t/t.csv.result.json"))
        .content()
        .contains("pgchute load t.csv.rejects.csv --table t");

    assertCommitted(drop("t.csv.rejects.csv", "id,v\n2,b\n").result());
    assertThat(rows()).containsExactly("1|a", "3|c", "2|b");

    Ended again = drop("t.csv", "Report\nid,v\ny,d\n");
    assertThat(rejects).hasContent("id,v\nx,b\n");
    String tagged = "t.csv." + again.result().loadId().toString().substring(0, 8) + ".rejects.csv";
    assertThat(rejects.resolveSibling(tagged)).hasContent("id,v\ny,d\n");
    assertCommitted(drop(tagged, "id,v\n4,d\n").result());
    assertThat(rows()).endsWith("4|d");
  }

  @Test
  void rejectsOfTextThatWasOnlyGuessedAreNotSentToTheInbox() throws Exception {
    bridge.close();
    watch("max-rejects=5");

    drop("t.txt", "1\t\\N\nx\ta\\tb\n");

    assertThat(inbox.resolve("_done/t/t.txt.result.json"))
        .content()
        .contains("pgchute load t.txt.rejects.txt", "--format text")
        .doesNotContain("drop it");
  }

  @Test
  void hostileNamesStayNames() throws Exception {
    String table = "x'); drop table t; --";
    DB.execute("create table \"" + table + "\" (\"a\"\"; drop table t; --\" int)");
    Files.createDirectory(inbox.resolve(table));

    Ended load = drop(table + "/$(id) %s \\'\n.csv", "\"a\"\"; drop table t; --\"\n1\n");

    assertCommitted(load.result());
    assertThat(DB.rows("table \"" + table + "\"")).containsExactly("1");
    assertThat(rows()).isEmpty();
  }

  private Ended drop(String name, String text) throws Exception {
    Files.move(Files.writeString(outside.resolve("next"), text), inbox.resolve(name));
    return ended.take();
  }
}

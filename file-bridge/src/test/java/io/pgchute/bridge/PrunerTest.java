package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrunerTest extends InboxFixture {
  private static final FileTime LONG_AGO = FileTime.fromMillis(0);
  private static final String WITH_REJECTS =
      """
      {"loadId":"0b9f6c1e-52a4-4d0b-9a57-3f1c2d4e5a6b","state":"committed","table":"t","files":["a.csv"],"rowsRead":2,\
      "rowsLoaded":1,"rowsRejected":1,"rowsSkipped":0,"bytes":2,"seconds":0.02,"notes":[],"error":null}""";

  @BeforeEach
  void keepForADay() {
    keepDone = Duration.ofDays(1);
  }

  @Test
  void passPrunesByWhenAFileWasFiledAndOnlyInDone() throws Exception {
    Files.setLastModifiedTime(drop("t/old.csv", "1"), LONG_AGO);
    drop("t/gone.csv", "2");
    drop("t/failed.csv", "bad");
    runOnce();
    age("_done/t/gone.csv.result.json", "_failed/t/failed.csv.result.json");
    Files.setLastModifiedTime(drop("_done/t/notes.txt", ""), LONG_AGO);
    runOnce();

    assertThat(files())
        .containsExactlyInAnyOrder(
            "_done/t/old.csv",
            "_done/t/old.csv.result.json",
            "_done/t/notes.txt",
            "_failed/t/failed.csv",
            "_failed/t/failed.csv.result.json");
  }

  @Test
  void rejectsGoWithTheirFileUnlessTheyWereLoadedThemselves() throws Exception {
    for (String name : List.of("a.0b9f6c1e.csv", "b.csv")) {
      drop("_done/t/" + name, "1");
      drop("_done/t/" + name + ".result.json", WITH_REJECTS);
      age("_done/t/" + name + ".result.json");
    }
    for (String name : List.of("a.csv.0b9f6c1e.rejects.csv", "b.csv.rejects.csv")) {
      drop("_done/t/" + name, "x");
      drop("_done/t/" + name + ".jsonl", "{}");
    }
    drop("_done/t/b.csv.rejects.csv.result.json", "{}");
    runOnce();

    assertThat(files())
        .containsExactlyInAnyOrder(
            "_done/t/b.csv.rejects.csv", "_done/t/b.csv.rejects.csv.result.json");
  }

  @Test
  void linksAreNotFollowed() throws Exception {
    Path folder = Files.createDirectory(outside.resolve("t"));
    Path result =
        Files.setLastModifiedTime(
            Files.writeString(folder.resolve("a.csv.result.json"), "{}"), LONG_AGO);
    Path done = Files.createSymbolicLink(inbox.resolve("_done"), outside);
    runOnce();
    Files.delete(done);
    Files.createSymbolicLink(
        Files.createDirectories(done.resolve("u")).resolveSibling("t"), folder);
    Files.createSymbolicLink(done.resolve("u/a.csv.result.json"), result);
    drop("_done/u/a.csv", "1");
    runOnce();

    assertThat(result).exists();
    assertThat(files()).hasSize(3);
  }

  @Test
  void serviceGoesOnPruning() throws Exception {
    keepDone = Duration.ofMillis(1);
    serve();
    drop("t/a.csv", "1");
    awaitFinished(1);

    await(() -> Disk.list(inbox.resolve("_done/t")).isEmpty());
    assertThat(route.committed).containsExactly("t:1");
  }

  private void age(String... names) throws IOException {
    for (String name : names) {
      Files.setLastModifiedTime(inbox.resolve(name), LONG_AGO);
    }
  }
}

package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessTest extends InboxFixture {
  @Test
  @EnabledOnOs(OS.LINUX)
  void writerThatPausesPastTheQuietPeriodGetsOneWholeLoad() throws Exception {
    ready = Readiness.QUIET;
    try (OutputStream out =
        Files.newOutputStream(drop("t/a.csv", "id,v\n1,a\n2,ha"), StandardOpenOption.APPEND)) {
      drop("t/b.csv", "4,d\n");
      serve();
      awaitNotice("open for writing");
      assertThat(route.calls).isEmpty();
      out.write("lf\n3,c\n".getBytes(UTF_8));
    }
    awaitFinished(2);

    assertThat(route.committed).containsExactly("t:id,v\n1,a\n2,half\n3,c\n", "t:4,d\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void writerThatComesRightAfterASearchForWritersIsSeen() throws Exception {
    ready = Readiness.QUIET;
    quiet = Duration.ZERO;
    drop("t/a.csv", "1\n");
    serve();
    awaitFinished(1);
    Path draft = Files.writeString(outside.resolve("draft"), "2\n");
    try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.APPEND)) {
      Files.move(draft, inbox.resolve("t/b.csv"));
      awaitNotice("open for writing");
      out.write("3\n".getBytes(UTF_8));
    }
    awaitFinished(2);

    assertThat(route.committed).containsExactly("t:1\n", "t:2\n3\n");
  }

  @Test
  void readerHoldsNothingBack() throws Exception {
    ready = Readiness.QUIET;
    try (InputStream in = Files.newInputStream(drop("t/a.csv", "1\n"))) {
      runOnce();

      assertThat(moved.get(0)).hasBinaryContent(in.readAllBytes());
    }
  }

  @ParameterizedTest
  @CsvSource({"'1\n', 1", "1, 10"})
  void quietIsCountedFromFirstSightAndTenfoldWithoutALineEnd(String text, int periods)
      throws Exception {
    ready = Readiness.QUIET;
    quiet = Duration.ofMillis(100);
    Files.setLastModifiedTime(drop("t/a.csv", text), FileTime.fromMillis(0));
    long start = Clock.now();

    runOnce();

    assertThat(Clock.now() - start).isGreaterThanOrEqualTo(100L * periods);
    assertThat(route.committed).containsExactly("t:" + text);
    assertThat(noticesWith("no line end")).hasSize(periods == 1 ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({
    "310a, false",
    "310d, false",
    "fffe31000a00, false",
    "feff0031000a, false",
    "1f8b0831, false",
    "28b52ffd31, false",
    "504b030431, false",
    "310a32, true",
    "fffe0a003100, true",
    "'', true"
  })
  void onlyTextThatStopsInMidLineLacksALineEnd(String hex, boolean lacks) throws Exception {
    Path file = Files.write(outside.resolve("a"), HexFormat.of().parseHex(hex));

    assertThat(FileEnds.lacksLineEnd(file)).isEqualTo(lacks);
  }

  @Test
  void unmarkedFileHoldsBackItsOwnTableOnly() throws Exception {
    ready = Readiness.MARKER;
    for (String name : new String[] {"t/a.csv", "t/b.csv", "u/c.csv"}) {
      drop(name, name);
    }
    drop("t/b.csv.done", "");
    drop("u/c.csv.done", "");

    runOnce();
    assertThat(route.committed).containsExactly("u:u/c.csv");
    assertThat(noticesWith("t/a.csv: Left with its table's later files")).hasSize(1);

    serve();
    await(() -> watching.get() == 2);
    drop("t/a.csv.done", "");
    awaitFinished(3);

    assertThat(route.committed).containsExactly("u:u/c.csv", "t:t/a.csv", "t:t/b.csv");
    assertThat(files()).allMatch(name -> name.startsWith("_done/"));
  }

  @Test
  void tablesLoadSideBySideAndEachInNameOrder() throws Exception {
    maxLoads = 4;
    drop("t/3.csv", "3");
    drop("public.T/2.csv", "2");
    drop("t/1.csv", "1");
    drop("u/1.csv", "4");
    CountDownLatch release = new CountDownLatch(1);
    route.afterRead =
        load -> {
          if (load.spec().table().equals("t")) {
            release.await();
          }
        };
    serve();
    awaitFinished(1);
    release.countDown();
    awaitFinished(4);

    assertThat(route.committed).containsExactly("u:4", "t:1", "public.T:2", "t:3");
  }

  @Test
  void streamOfFilesIntoANewFolderKeepsItsOrder() throws Exception {
    maxLoads = 4;
    serve();
    await(() -> watching.get() == 1);

    for (int i = 100; i < 200; i++) {
      drop("t/" + i + ".csv", i + "\n");
    }
    awaitFinished(100);

    assertThat(route.committed).hasSize(100).isSorted();
  }
}

package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LauncherIT extends WithTable {
  @Test
  void runsThroughAChainOfLinks() {
    Launch run =
        Launch.script(
            dir,
            Map.of(),
            "ln -s \"$0\" one; mkdir 'a b'; ln -s ../one 'a b/p'; 'a b/p' --version; rm one 'a b/p'");
    assertThat(run.exits(0).out()).matches("pgchute \\d+\\.\\d+\\.\\d+.*\\n");
  }

  @Test
  void helpFindsTheClassesOfTheCommandThatItDescribes() {
    assertThat(Launch.start(dir, "help", "topics").exits(0).out()).contains("--partitions");
  }

  @Test
  void refusesAJavaHomeWithoutJava() {
    Launch run = Launch.start(dir, Map.of("JAVA_HOME", dir.toString()), "--version");
    assertThat(run.exits(1).err()).contains("JAVA_HOME is " + dir);
  }

  @Test
  void takesNamesBeyondAsciiInTheCLocale() {
    db.execute("CREATE TABLE \"größe\" (id int, v text)");
    String script = "echo 1,é > données.csv; LC_ALL=C \"$0\" load données.csv --table größe --json";
    Launch run = Launch.script(dir, pgVariables(), script + "; s=$?; rm données.csv; exit $s");
    assertThat(run.exits(0).json().strings("files")).containsExactly("données.csv");
    assertThat(db.rows("TABLE \"größe\"")).containsExactly("1|é");
  }

  @Test
  void directRouteLoadsNothingOfKafkaInASmallHeap() {
    file("a.csv", "1,a\n");
    Map<String, String> options = Map.of("PGCHUTE_OPTS", "-Xmx64m -Xlog:class+load:file=classes");
    Launch.start(dir, options, "load", "a.csv", "--table", "t", "--db", db.uri()).exits(0);
    assertThat(Launch.read(dir.resolve("classes")))
        .contains("org.postgresql.")
        .doesNotContain("org.apache.kafka", "io.pgchute.topics");
  }

  @Test
  void laterLoadsStartFromAClassArchive() {
    file("a.csv", "1,a\n");
    direct("load", "a.csv", "--table", "t").exits(0);
    Map<String, String> options = Map.of("PGCHUTE_OPTS", "-Xlog:class+load:file=classes");
    Launch.start(dir, options, "load", "a.csv", "--table", "t", "--db", db.uri()).exits(0);
    assumeTrue(Files.exists(Path.of(System.getProperty("java.home"), "lib/server/classes.jsa")));
    assertThat(Launch.read(dir.resolve("classes")))
        .contains("io.pgchute.cli.Main source: shared objects file");
  }

  /** On a copy of the launcher in an empty checkout, where a script stands in for Maven. */
  @Test
  void buildsOnlyWhenTheBuildIsMissingOrStale() {
    file(
        "tools/mvn",
        "#!/bin/sh\necho \"$*\" >> ../builds\ncp \"$REAL\"/pgchute-cli.jar cli/target\n");
    String script =
        """
        set -e
        chmod +x tools/mvn; PATH=$PWD/tools:$PATH
        mkdir -p co/bin co/cli/target co/core/src/main; cp "$0" co/bin; ln -s "$REAL/lib" co/cli/target
        touch -t 202001010000 co/cli/pom.xml co/core/src/main
        co/bin/pgchute --version; co/bin/pgchute --version; echo edit >> builds
        touch -t 202101010000 co/cli/target/pgchute-cli.jar; touch co/core/src/main/New.java
        co/bin/pgchute --version; rm co/cli/target/lib
        """;
    Launch run = Launch.script(dir, Map.of("REAL", Launch.ROOT + "/cli/target"), script).exits(0);
    assertThat(run.out()).hasLineCount(3);
    assertThat(Launch.read(dir.resolve("builds"))).matches(".*-Dquick.*\\nedit\\n.*-Dquick.*\\n");
  }
}

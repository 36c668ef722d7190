package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * The command's archive, unpacked read-only under a name with a space, in an ordinary user's hands.
 */
@EnabledIfSystemProperty(named = "pgchute.release", matches = "true")
class ArchiveIT extends WithTable {
  private static final String NAME = "pgchute-" + Shipped.version();
  private static final Path TARGET = Launch.ROOT.resolve("cli/target");

  @TempDir static Path opt;
  private static Path installed;

  @BeforeAll
  static void unpack() {
    installed = opt.resolve("my tools").resolve(NAME);
    String script =
        """
        set -e
        chmod 755 .; mkdir 'my tools'; tar -xzf "$TAR" -C 'my tools'; chmod -R a+rX,a-w 'my tools'
        """;
    Launch.script(opt, Map.of("TAR", TARGET.resolve(NAME + ".tar.gz").toString()), script).exits(0);
  }

  @Test
  void loadsExportsAndRunsAJobWithItsClassArchiveInTheUsersCache() throws IOException {
    Launch run =
        asOrdinaryUser(
            """
            echo 1,a > a.csv; pgchute load a.csv --table t
            echo 2,b > b.csv; printf 'OUTPUT=t\\nINPUT=%s\\nLOGFILE=%s\\n' "$PWD/b.csv" "$PWD/job.log" > job.ctl
            ln -s "$(command -v pgchute)" pg_bulkload; ./pg_bulkload job.ctl; rm pg_bulkload
            pgchute export --query 'TABLE t ORDER BY id' --output out.csv
            pgchute topics
            echo 3,c > c.csv; PGCHUTE_OPTS=-Xlog:class+load:file=warm pgchute load c.csv --table t

            export PGCHUTE_OPTS=-Xlog:class+load:file=open; chmod o+w .cache/pgchute; pgchute --version
            export PGCHUTE_OPTS=-Xlog:class+load:file=closed; chmod o-w .cache/pgchute; pgchute --version
            export PGCHUTE_OPTS=-Xlog:class+load:file=upgraded
            for folder in .cache/pgchute/cds-*; do touch -t 202001010000 "$folder/build"; done
            pgchute --version
            """);

    assertThat(rows()).containsExactly("1|a", "2|b", "3|c");
    assertThat(dir.resolve("out.csv")).content().endsWith("1,a\n2,b\n");
    assertThat(dir.resolve("job.log")).content().contains("1 Rows successfully loaded.");
    assertThat(run.out()).contains("pgchute " + Shipped.version());
    assertThat(installed.resolve("cds")).doesNotExist();
    assumeTrue(Files.exists(Path.of(System.getProperty("java.home"), "lib/server/classes.jsa")));
    assertThat(List.of("warm", "open", "closed", "upgraded"))
        .filteredOn(log -> Launch.read(dir.resolve(log)).contains("shared objects file (top)"))
        .containsExactly("warm", "closed");
  }

  @Test
  void loadsForAUserWithoutAHome() {
    asOrdinaryUser("unset HOME; echo 1,a | pgchute load - --table t");

    assertThat(rows()).containsExactly("1|a");
    assertThat(dir.resolve(".cache")).doesNotExist();
  }

  @Test
  void cacheWithoutRoomDoesNotFailALoad() {
    asOrdinaryUser("ulimit -f 2000; echo 1,a | pgchute load - --table t");

    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void everyLinkInItsPagesLeadsSomewhere() throws IOException {
    List<String> links = new ArrayList<>();
    List<String> dead = new ArrayList<>();
    try (Stream<Path> files = Files.walk(installed)) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        Pattern.compile("]\\((?!https?:)([^)#]+)")
            .matcher(Launch.read(page))
            .results()
            .map(link -> link.group(1))
            .forEach(
                link ->
                    (Files.exists(page.resolveSibling(link)) ? links : dead)
                        .add(page.getFileName() + ": " + link));
      }
    }
    assertThat(dead).isEmpty();
    assertThat(links).contains("README.md: docs/installing.md");
  }

  @Test
  void storesEachJarOnceAndCreditsEachLibrary() throws IOException {
    List<String> jars = new ArrayList<>(jars(installed.resolve("lib")));
    jars.addAll(jars(installed.resolve("lib/direct")));

    assertThat(jars)
        .filteredOn(jar -> !jar.equals("pgchute-cli.jar"))
        .containsExactlyInAnyOrderElementsOf(jars(TARGET.resolve("lib")))
        .filteredOn(jar -> !jar.startsWith("pgchute-"))
        .containsExactlyInAnyOrderElementsOf(
            Shipped.creditedJars(installed.resolve("THIRD-PARTY.md")));
  }

  @Test
  void eachLibraryHoldsItsLicenceOrHasItInTheArchive() throws IOException {
    Path folder = installed.resolve("licenses");
    List<MatchResult> rows =
        Pattern.compile("(?m)^\\| `(\\S+)` \\|.*")
            .matcher(Launch.read(folder.resolve("README.md")))
            .results()
            .toList();
    Set<Path> linked = new HashSet<>(Set.of(folder.resolve("README.md")));
    for (MatchResult row : rows) {
      List<Path> texts =
          Pattern.compile("]\\((.+?)\\)")
              .matcher(row.group())
              .results()
              .map(link -> folder.resolve(link.group(1)))
              .toList();
      assertThat(texts)
          .as(row.group())
          .allMatch(Files::exists)
          .anyMatch(text -> Launch.read(text).contains("WARRANTIES"));
      linked.addAll(texts);
    }
    String listed =
        rows.stream()
            .map(row -> row.group(1).replace("*", ".*"))
            .collect(Collectors.joining("|", "(", ")-\\d.*"));

    List<String> bare = new ArrayList<>();
    for (String jar : jars(TARGET.resolve("lib"))) {
      if (!jar.startsWith("pgchute-")
          && !jar.matches(listed)
          && !speaksForItself(TARGET.resolve("lib/" + jar))) {
        bare.add(jar);
      }
    }
    assertThat(bare).as("jars that need a row in cli/src/assembly/licenses/README.md").isEmpty();
    assertThat(folder).isDirectoryNotContaining(file -> !linked.contains(file));
  }

  /** Its launcher cannot run here, but its options can. They put every jar on the class path. */
  @Test
  void windowsCommandLineLoadsDirectlyWithNoClassThatItDoesNotNeed() {
    String line =
        Launch.read(installed.resolve("bin/pgchute.cmd"))
            .lines()
            .filter(one -> one.endsWith(" %*"))
            .findFirst()
            .orElseThrow();
    Path java = Path.of(System.getProperty("java.home"), "bin/java");

    asOrdinaryUser(
        "echo 1,a > a.csv; "
            + line.replace("%java%", java.toString())
                .replace("%gc%", "")
                .replace("%PGCHUTE_OPTS%", "-Xlog:class+load:file=classes")
                .replace("%lib%", installed.resolve("lib").toString())
                .replace("%*", "load a.csv --table t")
                .replace('\\', '/')
                .replace(';', ':'));

    assertThat(rows()).containsExactly("1|a");
    assertThat(Launch.read(dir.resolve("classes")))
        .contains("org.postgresql.")
        .doesNotContain("org.apache.kafka", "io.pgchute.topics", "ch.qos.logback", "picocli.");
  }

  @Test
  void zipHasTheSameFilesAndModes() throws IOException {
    Map<String, String> zipped = new TreeMap<>();
    try (ZipFile zip = ZipFile.builder().setPath(TARGET.resolve(NAME + ".zip")).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!entry.isDirectory()) {
          zipped.put(entry.getName(), describe(entry.getUnixMode(), entry.getCrc()));
        }
      }
    }

    assertThat(zipped).isEqualTo(tarred());
    assertThat(zipped.get(NAME + "/bin/pgchute")).startsWith("755 ");
    assertThat(zipped.values()).allMatch(file -> file.matches("(644|755) .*"));
    assertThat(zipped.keySet())
        .map(name -> name.substring(NAME.length() + 1))
        .contains("LICENSE", "NOTICE", "README.md", "docs/installing.md", "completion/_pgchute")
        .contains("config/sink-connector.json");
    assertThat(installed.resolve("bin/pgchute.cmd")).content().startsWith("@echo off\r\n");
  }

  @Test
  void bashCompletesCommandsFlagsAndValues() {
    assertThat(offers("")).containsAll(CliTest.commands());
    assertThat(offers("ex")).containsExactly("export");
    assertThat(offers("help", "bu")).containsExactly("bulkload");
    assertThat(offers("load", "a.csv", "--tab")).containsExactly("--table");
    assertThat(offers("load", "--mode", "")).contains("append", "upsert");
    assertThat(offers("load", "--mode", "=", "up")).containsExactly("upsert");
    assertThat(offers("load", "--table", "t", "")).as("left to file names").isEmpty();
    for (String command : CliTest.commands()) {
      String help = CliTest.run(command + " --help").out();
      Pattern listed = Pattern.compile("(?m)^  (?:-\\w, )?(--[a-z-]+)");
      assertThat(listed.matcher(help).results().map(flag -> flag.group(1)))
          .isNotEmpty()
          .isSubsetOf(offers(command, "--"));
    }
  }

  /** Calls the function that is registered for pgchute, as bash does for the last word. */
  private List<String> offers(String... words) {
    String script =
        """
        set -u; source "$0"
        COMP_WORDS=(pgchute "$@") COMP_CWORD=$#
        registered=$(complete -p pgchute); registered=${registered#*-F }
        ${registered% *} pgchute "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        for offer in ${COMPREPLY[*]:-}; do echo "$offer"; done
        """;
    List<String> command = new ArrayList<>(List.of("bash", "-c", script));
    command.add(installed.resolve("completion/pgchute.bash").toString());
    command.addAll(List.of(words));
    return new Launch(dir, Map.of(), command).exits(0).out().lines().toList();
  }

  private Launch asOrdinaryUser(String script) {
    return OrdinaryUser.run(dir, installed, pgVariables(), script);
  }

  /** A file that only names its licence is far shorter than any licence. */
  private static boolean speaksForItself(Path jar) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(jar).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      return entries.stream().noneMatch(e -> e.getName().matches(".*\\.(so|dll|dylib|txz)"))
          && entries.stream()
              .anyMatch(e -> e.getName().matches("(META-INF/)?LICENSE[^/]*") && e.getSize() > 1000);
    }
  }

  private static Map<String, String> tarred() throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (InputStream file = Files.newInputStream(TARGET.resolve(NAME + ".tar.gz"));
        TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(file, 1 << 16))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isDirectory()) {
          CRC32 crc = new CRC32();
          crc.update(tar.readAllBytes());
          files.put(entry.getName(), describe(entry.getMode(), crc.getValue()));
        }
      }
    }
    return files;
  }

  private static String describe(int mode, long crc) {
    return Integer.toOctalString(mode & 0777) + " " + crc;
  }

  private static List<String> jars(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".jar"))
          .toList();
    }
  }
}

package io.pgchute.bridge.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class GlobsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a*.csv, b*.{csv,tsv}  | b1.tsv      | true
          a*.csv, b*.{csv,tsv}  | a1.tsv      | false
          *.{csv, tsv}          | a.tsv       | true
          *.csv{,.{gz,zst}}     | a.csv       | true
          *.csv{,.{gz,zst}}     | a.csv.zst   | true
          daily report*         | daily report 1 | true
          *.csv                 | A.CSV       | false
          a[,;]b                | a,b         | true
          a\\,b\\*              | a,b*        | true
          a\\*                  | ab          | false
          ?.csv                 | 😀.csv      | true
          (a)+.csv              | (a)+.csv    | true
          """)
  void listMatchesWholeNames(String list, String name, boolean matches) {
    assertThat(new Globs(list).matches(name)).isEqualTo(matches);
  }

  @Test
  void agreesWithTheJdk() {
    Random random = new Random(2);
    List<String> parts =
        List.of("a", "b", "-", "*", "?", "[ab]", "[!a]", "[a-c]", "{a,b*}", "{,c}");
    for (int round = 0; round < 2000; round++) {
      String glob = joined(random, parts);
      PathMatcher oracle = FileSystems.getDefault().getPathMatcher("glob:" + glob);
      for (int i = 0; i < 10; i++) {
        String name = joined(random, List.of("a", "b", "c", "-"));
        assertThat(new Globs(glob).matches(name))
            .as("%s on %s", glob, name)
            .isEqualTo(oracle.matches(Path.of(name)));
      }
    }
  }

  @Test
  void patternsThatWouldBacktrackForEverEnd() {
    String name = "a".repeat(255);

    assertThat(new Globs("*a".repeat(100) + "b").matches(name)).isFalse();
    assertThat(new Globs("{a,a*}".repeat(100) + "b").matches(name)).isFalse();
    assertThatThrownBy(() -> new Globs("{".repeat(500) + "}".repeat(500)))
        .hasMessageContaining("nest");
  }

  private static String joined(Random random, List<String> parts) {
    return random
        .ints(1 + random.nextInt(5), 0, parts.size())
        .mapToObj(parts::get)
        .collect(Collectors.joining());
  }
}

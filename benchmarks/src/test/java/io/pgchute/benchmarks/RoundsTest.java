package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.Profile;
import io.pgchute.testkit.TestDatabase;
import java.io.OutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
  private static final String ROWS = "(1.0, 'a'), (2, '')";

  @AutoClose private static final TestDatabase DB = TestDatabase.create();
  @AutoClose private final Connection session = DB.connect();
  private Rounds rounds;
  private int loads;

  @BeforeEach
  void loadTheReference() throws Exception {
    TargetTable table = new TargetTable(session, "target", "n numeric, t text");
    table.renew();
    inserting(ROWS).load();
    loads = 0;
    PrintStream quiet = new PrintStream(OutputStream.nullOutputStream());
    Contents reference = table.contents();
    rounds = new Rounds(table, method -> reference, () -> {}, quiet);
  }

  /** Its time is its place among all the loads. A semicolon starts a new transaction. */
  private Contender inserting(String values) {
    return () -> {
      for (String part : values.split(";")) {
        DB.execute("INSERT INTO target VALUES " + part);
      }
      return new Timing(++loads, Profile.NONE);
    };
  }

  @Test
  void contendersTakeTurnsOnANewTableAndWarmUpsDoNotCount() throws Exception {
    Map<Method, Contender> contenders =
        new TreeMap<>(
            Map.of(Method.COPY, inserting(ROWS), Method.DIRECT, inserting("(2, ''), (1.0, 'a')")));

    Map<Method, List<Timing>> timings = rounds.run(contenders, 1, 2);

    assertThat(timings.get(Method.COPY)).map(Timing::seconds).containsExactly(4.0, 5.0);
    assertThat(timings.get(Method.DIRECT)).map(Timing::seconds).containsExactly(3.0, 6.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          (1.0, 'a') LIMIT 0           | left 0 rows, not 2
          (1.0, 'a')                   | left 1 rows, not 2
          (1.0, 'a'), (2, ''), (2, '') | left 3 rows, not 2
          (1.0, 'a'), (1.0, 'a')       | other values
          (1.00, 'a'), (2, '')         | other values
          (1.0, 'a '), (2, '')         | other values
          (1.0, 'a'), (2, NULL)        | other values
          (1.0, ''), (2, 'a')          | other values
          (1.0, 'a'); (2, '')          | more than one transaction
          """)
  void wrongContentsFailTheBenchmark(String values, String complaint) {
    assertThatThrownBy(() -> rounds.run(Map.of(Method.DIRECT, inserting(values)), 0, 1))
        .isInstanceOf(BenchmarkException.class)
        .hasMessageContainingAll("pgchute, direct", complaint);
  }
}

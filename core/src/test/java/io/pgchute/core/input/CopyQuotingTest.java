package io.pgchute.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.ReferenceParser.Row;
import io.pgchute.testkit.TestDatabase;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** With {@code --quoting copy}, the oracle is COPY itself. */
class CopyQuotingTest {
  private static final String[] PLAIN = {"a", "bcdefghijk", " ", "\\", "'", ";"};
  private static final String[] QUOTED = {"a", "bcdefghijk", " ", ",", "\n", "\r", "\r\n", "\\x"};

  private final Random random = new Random(4);

  @ParameterizedTest
  @ValueSource(strings = {"\"", "\\"})
  void fieldsAreThoseThatCopyStores(String escape) throws Exception {
    try (TestDatabase database = TestDatabase.create();
        Connection connection = database.connect()) {
      for (String lineEnd : List.of("\n", "\r\n", "\r")) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 1000; row++) {
          text.append(row + "," + field(escape) + "," + field(escape) + lineEnd);
        }

        Inputs.Read read = Inputs.read(text.toString(), "quoting", "copy", "escape", escape);

        assertThat(read.rows().stream().map(CopyQuotingTest::values))
            .hasSize(1000)
            .isEqualTo(copy(connection, text.toString(), escape));
      }
    }
  }

  private String field(String escape) {
    StringBuilder field = new StringBuilder();
    for (int part = random.nextInt(4); part > 0; part--) {
      if (random.nextBoolean()) {
        field.append(PLAIN[random.nextInt(PLAIN.length)]);
        continue;
      }
      field.append('"');
      for (int i = random.nextInt(5); i > 0; i--) {
        String escaped = escape + (random.nextBoolean() ? "\"" : escape);
        field.append(random.nextInt(4) == 0 ? escaped : QUOTED[random.nextInt(QUOTED.length)]);
      }
      field.append('"');
    }
    return field.toString();
  }

  private static List<String> values(Row row) {
    return row.fields().stream()
        .map(field -> field.isEmpty() ? "NULL" : field.replaceAll("[<>]", ""))
        .toList();
  }

  private static List<List<String>> copy(Connection connection, String text, String escape)
      throws Exception {
    try (Statement statement = connection.createStatement()) {
      statement.execute("drop table if exists t; create table t (id int, a text, b text)");
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "copy t from stdin (format csv, escape '" + escape + "')", new StringReader(text));
      ResultSet stored =
          statement.executeQuery(
              "select id, coalesce(a, 'NULL'), coalesce(b, 'NULL') from t order by id");
      List<List<String>> rows = new ArrayList<>();
      while (stored.next()) {
        rows.add(List.of(stored.getString(1), stored.getString(2), stored.getString(3)));
      }
      return rows;
    }
  }
}

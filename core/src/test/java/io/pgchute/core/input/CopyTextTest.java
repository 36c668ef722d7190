package io.pgchute.core.input;

import static io.pgchute.core.input.AnyFormat.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

/** For COPY text, the oracle is COPY itself. */
class CopyTextTest {
  private static final String[] PARTS = {
    "a",
    "bcdefghijk",
    " ",
    "\"",
    "é",
    ".",
    "N",
    "7",
    "8",
    "x",
    "F",
    "\\N",
    "\\N",
    "\\\\",
    "\\b",
    "\\f",
    "\\n",
    "\\r",
    "\\t",
    "\\v",
    "\\a",
    "\\1",
    "\\10",
    "\\101",
    "\\501",
    "\\303\\251",
    "\\8",
    "\\x",
    "\\x4",
    "\\x41",
    "\\xg",
    "\\X41",
    "\\é",
    "\\\n",
    "\\\r",
    "\\\t",
    "\\|",
    "\\0",
    "\\377"
  };

  private final Random random = new Random(7);

  @ParameterizedTest
  @CsvSource({"'\t',\\N", "|,''", "|,\\\\", "'\t',a"})
  void fieldsAreThoseThatCopyStoresOrBothRefuse(String delimiter, String nullText)
      throws Exception {
    int stored = 0;
    try (TestDatabase database = TestDatabase.create();
        Connection connection = database.connect()) {
      database.execute("create unlogged table t (n serial, a text, b text)");
      String options = "delimiter '" + delimiter + "', null '" + nullText + "'";
      for (int round = 0; round < 300; round++) {
        byte[] file = file(delimiter).getBytes(UTF_8);
        AnyFormat.Read read =
            read(
                "in",
                new ByteArrayInputStream(file),
                Inputs.spec(
                    "format",
                    "text",
                    "delimiter",
                    delimiter,
                    "null",
                    nullText,
                    "chunk-size",
                    "" + (1 + random.nextInt(40))));

        Optional<List<String>> expected = copy(connection, file, options);

        assertThat(rows(read)).as("%s", new String(file, UTF_8)).isEqualTo(expected);
        stored += expected.isPresent() ? 1 : 0;
      }
    }
    assertThat(stored).isBetween(100, 290);
  }

  @Test
  void escapedLineEndIsDataAndCountsAsALine() {
    assertThat(read("a\\\nb\t\\\\\r\n\\N\t\\\r\nc\td\\", "format", "text").records())
        .containsExactly("1:a\nb|\\", "3:∅|\r", "4:c|d");
  }

  @Test
  void endMarkerEndsTheDataButDropsNothing() {
    for (String end : List.of("\\.", "\\.\n", "\\.\r\n\r\n")) {
      AnyFormat.Read read = read("a\n" + end, "format", "text");
      assertThat(read.records()).containsExactly("1:a");
      assertThat(read.fault()).isEmpty();
    }
    assertThat(read("a\n\\.\n\nb\n", "format", "text").fault()).contains("in:2:", "would be lost");
    assertThat(read("a\\.\n\\.b\n\\\\.\n", "format", "text").records())
        .map(record -> record.substring(0, 4))
        .containsExactly("1!Th", "2!Th", "3:\\.");
  }

  @Test
  void loneReturnEndsALineOnlyWhereAllDo() {
    assertThat(read("a\rb\\\rc\r", "format", "text").records()).containsExactly("1:a", "2:b\rc");
    assertThat(read("a\rb\nc\n", "format", "text").records().get(0)).contains("1!", "carriage");
    String many = "abcdefg\r".repeat(10_000);
    assertThat(read(many + "x\ny\r", "format", "text").fault()).contains("in:10001:", "LF");
  }

  @Test
  void emptyLinesAtTheTopAreRowsOnlyOfOneColumn() {
    assertThat(read("\n\r\na\tb\n", "format", "text").records()).containsExactly("3:a|b");
    assertThat(read("\na\\\tb\n", "format", "text").records()).containsExactly("1:", "2:a\tb");
  }

  private String file(String delimiter) {
    String lineEnd = List.of("\n", "\n", "\r\n", "\r").get(random.nextInt(4));
    StringBuilder text = new StringBuilder();
    for (int rows = 1 + random.nextInt(3); rows > 0; rows--) {
      text.append(field()).append(delimiter).append(field());
      text.append(random.nextInt(40) == 0 ? delimiter : "");
      text.append(rows == 1 && random.nextInt(4) == 0 ? "\\".repeat(random.nextInt(2)) : lineEnd);
    }
    return text.toString();
  }

  private String field() {
    StringBuilder field = new StringBuilder();
    for (int parts = random.nextInt(4); parts > 0; parts--) {
      field.append(PARTS[random.nextInt(PARTS.length)]);
    }
    return field.toString();
  }

  /** A value that is not text, or a wrong number of fields, is refused further on. */
  private static Optional<List<String>> rows(AnyFormat.Read read) {
    List<String> rows = read.records().stream().map(r -> r.replaceFirst("^\\d+:", "")).toList();
    boolean refused =
        !read.fault().isEmpty()
            || read.widths().stream().anyMatch(width -> width != 2)
            || read.records().stream().anyMatch(r -> r.matches("(?s)\\d+!.*|.*[\\x00\\ufffd].*"));
    return refused ? Optional.empty() : Optional.of(rows);
  }

  private static Optional<List<String>> copy(Connection connection, byte[] file, String options)
      throws Exception {
    try (Statement statement = connection.createStatement()) {
      statement.execute("delete from t");
      try {
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("copy t (a, b) from stdin (" + options + ")", new ByteArrayInputStream(file));
      } catch (SQLException e) {
        assertThat(e.getSQLState()).as(e.getMessage()).startsWith("22");
        return Optional.empty();
      }
      ResultSet stored =
          statement.executeQuery(
              "select coalesce(a, '∅') || '|' || coalesce(b, '∅') from t order by n");
      List<String> rows = new ArrayList<>();
      while (stored.next()) {
        rows.add(stored.getString(1));
      }
      return Optional.of(rows);
    }
  }
}

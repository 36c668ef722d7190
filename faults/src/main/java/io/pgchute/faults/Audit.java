package io.pgchute.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the tables, the ledger and the folder with the files that were dropped. */
record Audit(Sql sql, Inbox inbox) {
  /** Each of these files is in its table exactly once, and in _done as committed. */
  void check(List<InputFile> files) throws SQLException, IOException {
    try (Connection connection = sql.connect()) {
      for (InputFile file : files) {
        checkRows(connection, file);
        JsonNode result = inbox.result(file);
        if (!result.path("state").asText().equals("committed")
            || result.path("rowsLoaded").asLong() != file.rows()) {
          throw new SuiteFailure(
              "Wrong result: " + file + " has " + file.rows() + " rows: " + result);
        }
        if (!Files.readString(inbox.in("_done", file)).equals(file.csv())) {
          throw new SuiteFailure("Changed file: " + file + " in _done is not what was dropped.");
        }
      }
    }
  }

  /** There is nothing besides these files, which are all that were dropped. */
  void checkNothingElse(List<InputFile> files) throws SQLException, IOException {
    for (String table : Tables.NAMES) {
      long rows =
          files.stream()
              .filter(file -> file.table().equals(table))
              .mapToLong(InputFile::rows)
              .sum();
      expect("rows in " + table, rows, Long.parseLong(sql.value("select count(*) from " + table)));
    }
    long loads = Long.parseLong(sql.value("select count(*) from pgchute.loads"));
    expect("rows in the ledger", files.size(), loads);
    expect("files and results in _done", 2L * files.size(), inbox.count("_done"));
  }

  static void checkRows(Connection connection, InputFile file) throws SQLException {
    Map<InputFile.Row, Integer> surplus = stored(connection, file);
    int stored = surplus.values().stream().mapToInt(Integer::intValue).sum();
    if (stored != file.rows()) {
      throw new SuiteFailure(wrongCount(file, stored));
    }
    file.content().forEach(row -> surplus.merge(row, -1, Integer::sum));
    surplus.forEach(
        (row, count) -> {
          if (count > 0) {
            throw new SuiteFailure(
                "Wrong values: the table holds " + row + ", unlike " + file + ".");
          }
        });
  }

  static String wrongCount(InputFile file, long stored) {
    String what =
        stored > file.rows() ? "Doubled rows" : stored == 0 ? "Lost rows" : "Part of a load";
    return what
        + ": "
        + file
        + " has "
        + file.rows()
        + " rows, and its table showed "
        + stored
        + ".";
  }

  private static Map<InputFile.Row, Integer> stored(Connection connection, InputFile file)
      throws SQLException {
    String query =
        "select n, small::float8, big::float8, day, coalesce(note, 'NULL'), gate"
            + (" from " + file.table() + " where file = " + file.number());
    Map<InputFile.Row, Integer> counts = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        InputFile.Row row =
            new InputFile.Row(
                rows.getObject(1, Integer.class),
                rows.getDouble(2),
                rows.getDouble(3),
                rows.getObject(4, LocalDate.class),
                rows.getString(5),
                rows.getObject(6, Boolean.class));
        counts.merge(row, 1, Integer::sum);
      }
    }
    return counts;
  }

  private static void expect(String what, long expected, long found) {
    if (expected != found) {
      throw new SuiteFailure("Expected " + expected + " " + what + ", and found " + found + ".");
    }
  }
}

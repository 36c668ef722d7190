package io.pgchute.benchmarks;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The table that every contender fills. */
record TargetTable(Connection session, String name, String columns) {
  /** Leaves a new, empty table, and a server with nothing left to write from the last run. */
  void renew() throws SQLException {
    drop();
    execute("CREATE TABLE " + name + " (" + columns + ")");
    execute("CHECKPOINT");
  }

  void drop() throws SQLException {
    execute("DROP TABLE IF EXISTS " + name);
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = session.createStatement()) {
      statement.execute(sql);
    }
  }

  Contents contents() throws SQLException {
    return contents("t.*");
  }

  /** What a table would hold that had these expressions of each row. */
  Contents contents(String row) throws SQLException {
    // Text tells apart what the types' own hash functions do not, such as 1.0 and 1.00.
    String sql =
        """
        SELECT count(*), coalesce(sum(hashtextextended(ROW(%s)::text, 0)), 0),
               min(xmin::text::bigint) = max(xmin::text::bigint)
        FROM %s t
        """;
    try (Statement statement = session.createStatement();
        ResultSet result = statement.executeQuery(sql.formatted(row, name))) {
      result.next();
      return new Contents(result.getLong(1), result.getString(2), result.getBoolean(3));
    }
  }
}

package io.pgchute.core.write.stage;

import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The load's connection, for statements that hold expressions from the catalog. Those may contain
 * {@code ?} and braces, so nothing here is prepared or escaped by the driver.
 */
final class Server {
  /**
   * The classes of SQLSTATE that speak of the session, the schema, rights, locks or resources. A
   * trigger may raise any other code, so this lists what is not a row's fault.
   */
  static final String NOT_ABOUT_A_ROW =
      "(08|0A|0B|0L|25|26|28|2D|34|3B|3D|3F|40|42|53|55|57|58|72|F0|HV|XX)...";

  /** A statement that names what is not there, or that the role may not use. */
  private static final String UNUSABLE = "(0A|22|3F|42|54)...";

  @FunctionalInterface
  interface Step {
    void run() throws SQLException;
  }

  private final Connection connection;

  Server(Connection connection) {
    this.connection = connection;
  }

  Connection connection() {
    return connection;
  }

  static String literal(@Nullable String text) {
    return text == null ? "null" : "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  static <T> String joined(List<T> items, String between, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(between));
  }

  void execute(String sql) throws SQLException {
    Sql.execute(connection, sql);
  }

  /** Returns how many rows the statement wrote. */
  long update(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return statement.executeLargeUpdate(sql);
    }
  }

  /** The one number that a query of this package's own tables gives, or 0 for NULL. */
  long number(String sql) throws SQLException {
    return Sql.first(connection, sql, row -> row.getLong(1)).orElse(0L);
  }

  /** The first column of what a statement gives, a row to a line. */
  String text(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      try (ResultSet row = statement.executeQuery(sql)) {
        StringJoiner lines = new StringJoiner("\n");
        while (row.next()) {
          lines.add(row.getString(1));
        }
        return lines.toString();
      }
    }
  }

  /** Runs the step, or undoes it and returns the error if a row is to blame. */
  Optional<SQLException> attempt(Step step) throws SQLException {
    return undoing(step, state -> !state.matches(NOT_ABOUT_A_ROW));
  }

  /** Runs the statement, unless it is one that this role cannot run on these columns. */
  boolean tries(String sql) throws SQLException {
    return undoing(() -> execute(sql), state -> state.matches(UNUSABLE)).isEmpty();
  }

  /** Whether the query is valid and allowed. It reads no row. */
  boolean canRun(String query) throws SQLException {
    return tries(query + " limit 0");
  }

  private Optional<SQLException> undoing(Step step, Predicate<String> expected)
      throws SQLException {
    Savepoint before = connection.setSavepoint();
    SQLException failure = null;
    try {
      step.run();
    } catch (SQLException e) {
      if (e.getSQLState() == null || !expected.test(e.getSQLState())) {
        throw e;
      }
      connection.rollback(before);
      failure = e;
    }
    connection.releaseSavepoint(before);
    return Optional.ofNullable(failure);
  }
}

package io.pgchute.core.write;

import io.pgchute.core.connection.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs steps whose failure must not end the transaction. */
public final class Savepoints {
  /** Work on a connection. */
  @FunctionalInterface
  public interface Step {
    void run() throws SQLException;
  }

  private Savepoints() {}

  /** Runs the step, or undoes it and returns its error if that has an expected SQLSTATE. */
  public static Optional<SQLException> attempt(
      Connection connection, Step step, Predicate<String> expected) throws SQLException {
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

  /** For work that a load can do without. Returns the server's reason if it failed. */
  public static Optional<String> bestEffort(Connection connection, Step step) throws SQLException {
    return attempt(connection, step, state -> !state.matches("(08|57)..."))
        .map(failure -> SqlErrors.translate(failure).problem().message());
  }
}

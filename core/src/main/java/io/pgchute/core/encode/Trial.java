package io.pgchute.core.encode;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** Runs work and rolls it back, so that none of its settings, locks or errors outlast it. */
public final class Trial {
  private Trial() {}

  /** What is tried. */
  @FunctionalInterface
  public interface Work<T> {
    T run() throws SQLException;
  }

  private interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  /** Works in autocommit mode and inside a transaction alike. */
  public static <T> T run(Connection connection, Work<T> work) throws SQLException {
    Undo undo = begin(connection);
    try (undo) {
      return work.run();
    }
  }

  private static Undo begin(Connection connection) throws SQLException {
    if (connection.getAutoCommit()) {
      connection.setAutoCommit(false);
      return () -> {
        connection.rollback();
        connection.setAutoCommit(true);
      };
    }
    Savepoint savepoint = connection.setSavepoint();
    return () -> {
      connection.rollback(savepoint);
      connection.releaseSavepoint(savepoint);
    };
  }
}

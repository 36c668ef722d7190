package io.pgchute.core.leftover;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Resolves what runs that are over have left: it commits what belongs to a run that committed, and
 * removes the rest. Any number of sessions may do so at once, and none touches a live run's.
 */
public final class Leftovers {
  private static final String GONE = "42704";
  private static final String BUSY = "55000";
  private static final String READ_ONLY = "25006";
  private static final int BUSY_TRIES = 500;
  private static final String DROP_PATIENCE = "1s";

  private Leftovers() {}

  /** One query where there are none. A transaction that is open must be at READ COMMITTED. */
  public static List<Leftover> find(Connection connection) throws SQLException {
    return Census.take(connection);
  }

  /**
   * Resolves all in the database, on a connection in autocommit mode, and returns those that it
   * could not: another role's, or a table that is in use.
   */
  public static List<Leftover> resolve(Connection connection) throws SQLException {
    return resolve(connection, find(connection));
  }

  /** As {@link #resolve(Connection)}, for those of one load. */
  public static List<Leftover> resolve(Connection connection, UUID loadId) throws SQLException {
    return resolve(
        connection,
        find(connection).stream().filter(left -> left.run().loadId().equals(loadId)).toList());
  }

  /** As {@link #resolve(Connection)}, for those that were found. */
  public static List<Leftover> resolve(Connection connection, List<Leftover> found)
      throws SQLException {
    List<Leftover> remaining = new ArrayList<>();
    Set<RunToken> locked = new HashSet<>();
    for (Leftover left : found) {
      try {
        if (locked.contains(left.run())) {
          remaining.add(left);
        } else if (left.remedy() == Leftover.Remedy.DROP) {
          drop(connection, left);
        } else {
          finish(connection, left.sql());
        }
      } catch (SQLException e) {
        ErrorCode code = SqlErrors.translate(e).code();
        if (code.isOutage() && !READ_ONLY.equals(e.getSQLState())) {
          throw e;
        }
        if (code == ErrorCode.LOCKED) {
          // A run may have thousands of tables, and each would be waited for.
          locked.add(left.run());
        }
        remaining.add(left);
      }
    }
    return remaining;
  }

  /** Commits a prepared transaction, unless another session has done so. */
  public static void commit(Connection connection, RunToken run, String name) throws SQLException {
    finish(connection, new Leftover(run, Leftover.Remedy.COMMIT, name, "").sql());
  }

  private static void finish(Connection connection, String sql) throws SQLException {
    for (int tries = 1; ; tries++) {
      try {
        Sql.execute(connection, sql);
        return;
      } catch (SQLException e) {
        if (GONE.equals(e.getSQLState())) {
          return;
        }
        if (!BUSY.equals(e.getSQLState()) || tries == BUSY_TRIES) {
          throw e;
        }
        Sql.execute(connection, "select pg_catalog.pg_sleep(0.01)");
      }
    }
  }

  private static void drop(Connection connection, Leftover table) throws SQLException {
    connection.setAutoCommit(false);
    try {
      Sql.execute(
          connection,
          ("set local lock_timeout = '" + DROP_PATIENCE + "'; set local statement_timeout = 0; ")
              + table.sql());
      connection.commit();
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
  }
}

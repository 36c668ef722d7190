package io.pgchute.core.db;

import io.pgchute.core.connection.Database;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;

/**
 * The connections of one piece of work. Closing it from any thread cuts them all, which is the only
 * way to stop a thread that is blocked in COPY.
 */
public final class Sessions implements AutoCloseable {
  /** Throws unless a new connection is fit for the work. */
  @FunctionalInterface
  public interface Check {
    void accept(Connection connection) throws SQLException;
  }

  private final Database database;
  private final Check check;
  private final String applicationName;
  private final Set<Connection> open = new HashSet<>();
  private boolean closed;

  public Sessions(Database database, String applicationName) {
    this(database, applicationName, connection -> {});
  }

  public Sessions(Database database, String applicationName, Check check) {
    this.database = database;
    this.check = check;
    this.applicationName = applicationName;
  }

  public Connection open() {
    Connection connection = connect();
    try {
      check.accept(connection);
      return connection;
    } catch (SQLException | LoadException e) {
      release(connection);
      throw e instanceof SQLException failure ? SqlErrors.translate(failure) : (LoadException) e;
    }
  }

  private Connection connect() {
    Connection connection = database.connect(applicationName);
    synchronized (this) {
      if (!closed) {
        open.add(connection);
        return connection;
      }
    }
    cut(connection);
    throw new LoadException(ErrorCode.DATABASE_UNREACHABLE, "The database session was stopped.");
  }

  /** Ends a connection that no other thread uses. The server rolls back what it left open. */
  public void release(Connection connection) {
    synchronized (this) {
      open.remove(connection);
    }
    try {
      connection.close();
    } catch (SQLException e) {
      cut(connection);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.forEach(Sessions::cut);
    open.clear();
  }

  /** Breaks a connection that another thread may be blocked on. */
  public static void cut(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      throw new IllegalStateException("pgjdbc refused to abort a connection", e);
    }
  }
}

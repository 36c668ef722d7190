package io.pgchute.core.db;

import io.pgchute.core.connection.Database;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.postgresql.PGConnection;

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

  private final Function<String, Connection> login;
  private final Check check;
  private final String applicationName;
  private final Map<Connection, Integer> open = new HashMap<>();
  private boolean closed;

  public Sessions(Database database, String applicationName) {
    this(database, applicationName, connection -> {});
  }

  public Sessions(Database database, String applicationName, Check check) {
    this(database::connect, applicationName, check);
  }

  /** With a way of its own to log in under an application name. */
  public Sessions(Function<String, Connection> login, String applicationName, Check check) {
    this.login = login;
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

  public String applicationName() {
    return applicationName;
  }

  /** The process ids that the open connections were given at login. */
  public synchronized Set<Integer> backends() {
    return Set.copyOf(open.values());
  }

  private Connection connect() {
    Connection connection = login.apply(applicationName);
    synchronized (this) {
      if (!closed) {
        open.put(connection, ((PGConnection) connection).getBackendPID());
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
    open.keySet().forEach(Sessions::cut);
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

package io.pgchute.core.batch;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.Sql;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.Converted;
import io.pgchute.core.encode.ServerConverter;
import io.pgchute.core.encode.ValueRules;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** The side connections on which parsers ask the server about values. They open when needed. */
public final class Conversions implements AutoCloseable {
  /** Many workers must not use up the server's connections. */
  private static final int MAX_CONNECTIONS = 4;

  private final Sessions sessions;
  private final Semaphore permits = new Semaphore(MAX_CONNECTIONS);
  private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

  private interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  public Conversions(Sessions sessions) {
    this.sessions = sessions;
  }

  List<Converted> convert(ValueRules rules, ColumnType type, List<String> texts) {
    permits.acquireUninterruptibly();
    try {
      return borrow(connection -> new ServerConverter(connection, rules).convertAll(type, texts));
    } finally {
      permits.release();
    }
  }

  /** Runs a short statement while no parser has a connection, so that none needs one more. */
  public void runIfIdle(String sql) {
    if (permits.tryAcquire(MAX_CONNECTIONS)) {
      try {
        borrow(
            connection -> {
              Sql.execute(connection, sql);
              return sql;
            });
      } finally {
        permits.release(MAX_CONNECTIONS);
      }
    }
  }

  /** Closes the idle connections; more are opened if they are needed again. */
  @Override
  public void close() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      sessions.release(connection);
    }
  }

  private <T> T borrow(Work<T> work) {
    Connection reused = idle.poll();
    Connection connection = reused == null ? sessions.open() : reused;
    try {
      T result = work.on(connection);
      idle.add(connection);
      return result;
    } catch (SQLException e) {
      sessions.release(connection);
      throw SqlErrors.translate(e);
    }
  }
}

package io.pgchute.core.progress;

import io.pgchute.core.connection.Database;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The session that watches loads and reports on them. It is the first to go when connections are
 * scarce, since a load may fail for lack of one.
 */
final class SideSession {
  private static final int NETWORK_TIMEOUT_MILLIS = 5000;
  private static final Duration AFTER_A_BREAK = Duration.ofSeconds(2);
  private static final Duration WHILE_SCARCE = Duration.ofSeconds(30);

  /** For so long after its end, the server may still count a session. */
  private static final long LINGER = TimeUnit.SECONDS.toNanos(1);

  private static final String STANDING =
      """
      with sessions as (select usesysid, datid from pg_catalog.pg_stat_activity
                        where datid is not null and usesysid is not null)
      select 2 <= least(
               pg_catalog.current_setting('max_connections')::int - (select pg_catalog.count(*) from sessions)
                 - pg_catalog.current_setting('superuser_reserved_connections')::int
                 - coalesce(pg_catalog.current_setting('reserved_connections', true)::int, 0),
               nullif(rolconnlimit, -1) - (select pg_catalog.count(*) from sessions where usesysid = r.oid),
               nullif(datconnlimit, -1) - (select pg_catalog.count(*) from sessions where datid = d.oid)),
             (select pg_catalog.bool_and(pg_catalog.has_schema_privilege(n.oid, 'USAGE')
                                         and pg_catalog.has_table_privilege(c.oid, need))
              from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace,
                   pg_catalog.unnest(array['SELECT', 'INSERT', 'UPDATE', 'DELETE']) need
              where nspname = 'pgchute' and relname = 'progress_reports')
               and not pg_catalog.current_setting('transaction_read_only')::boolean
      from pg_catalog.pg_roles r, pg_catalog.pg_database d
      where rolname = session_user and datname = current_database()
      """;

  /** Whether two more connections could be had beside this one, and whether it may report. */
  private record Standing(boolean roomy, boolean writable) {}

  private final Database database;
  private final String name;
  private final Reports reports = new Reports();
  private @Nullable Connection connection;
  private boolean loggingIn;
  private long notBefore = System.nanoTime();
  private long leftAt = notBefore - LINGER;

  SideSession(Database database, String name) {
    this.database = database;
    this.name = name;
  }

  /** Looks at the loads and writes their rows, as far as it can. For one thread. */
  void serve(List<Tracker> loads) {
    Connection session = loads.isEmpty() ? current() : open();
    if (session == null) {
      return;
    }
    try {
      Sql.Row<Standing> reader = row -> new Standing(row.getBoolean(1), row.getBoolean(2));
      Standing standing = Sql.first(session, STANDING, reader).orElse(new Standing(false, false));
      Lookout.look(session, loads);
      if (!standing.roomy()) {
        leave(WHILE_SCARCE);
      } else if (standing.writable()) {
        reports.write(session, loads);
      }
    } catch (SQLException e) {
      // With its table locked, the session still serves to find out what loads wait for.
      if (SqlErrors.translate(e).code() != ErrorCode.LOCKED) {
        leave(AFTER_A_BREAK);
      }
    }
  }

  /** Frees its connection for a load. False if it has had none lately. Any thread may call it. */
  synchronized boolean giveWay() {
    boolean inTheWay = loggingIn || connection != null || System.nanoTime() - leftAt < LINGER;
    leave(inTheWay ? WHILE_SCARCE : Duration.ZERO);
    return inTheWay;
  }

  /** Ends the session, which hides its rows, and opens none for so long. Any thread may call it. */
  synchronized void leave(Duration absence) {
    long now = System.nanoTime();
    notBefore = now + Math.max(notBefore - now, absence.toNanos());
    if (connection != null) {
      Sessions.cut(connection);
      connection = null;
      leftAt = now;
    }
  }

  private synchronized @Nullable Connection current() {
    return connection;
  }

  private @Nullable Connection open() {
    synchronized (this) {
      if (connection != null || System.nanoTime() - notBefore < 0) {
        return connection;
      }
      loggingIn = true;
    }
    try {
      return adopt(database.connect(name));
    } catch (SQLException | LoadException e) {
      leave(Board.lacksSlots(e) ? WHILE_SCARCE : AFTER_A_BREAK);
      return null;
    } finally {
      synchronized (this) {
        loggingIn = false;
      }
    }
  }

  private synchronized @Nullable Connection adopt(Connection opened) throws SQLException {
    connection = opened;
    opened.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
    if (System.nanoTime() - notBefore < 0) {
      leave(Duration.ZERO);
    }
    return connection;
  }
}

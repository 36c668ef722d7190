package io.pgchute.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one idle session in each database for the SQL helpers, since a new backend costs more than
 * most tests' statements. A session keeps nothing from one call to the next.
 *
 * <p>A test must not copy a database, or change its defaults, while another thread uses it.
 */
final class KeptSessions {
  /** These need a database to be unused, or change what a new session starts with. */
  private static final Pattern ON_A_DATABASE =
      Pattern.compile("(?i)\\b((alter|create|drop) database|alter role)\\b");

  private static final Map<String, Connection> IDLE = new ConcurrentHashMap<>();

  private KeptSessions() {}

  /** A session in UTC, in which to run {@code sql}. */
  static Connection take(String url, String sql) throws SQLException {
    if (ON_A_DATABASE.matcher(sql).find()) {
      IDLE.keySet().forEach(other -> close(IDLE.remove(other)));
    }
    String inUtc = "SET TimeZone = 'UTC'";
    @Nullable Connection kept = IDLE.remove(url);
    if (kept != null && runsOrCloses(kept, inUtc)) {
      return kept;
    }
    Connection fresh = DriverManager.getConnection(url);
    try (Statement statement = fresh.createStatement()) {
      statement.execute(inUtc);
    }
    return fresh;
  }

  /** Keeps the session, unless {@code sql} has left it in a transaction or out of date. */
  static void giveBack(String url, String sql, Connection session) {
    if (ON_A_DATABASE.matcher(sql).find()) {
      close(session);
    } else if (runsOrCloses(session, "DISCARD ALL")) {
      close(IDLE.put(url, session));
    }
  }

  private static boolean runsOrCloses(Connection session, String sql) {
    try (Statement statement = session.createStatement()) {
      statement.execute(sql);
      return true;
    } catch (SQLException unusable) {
      close(session);
      return false;
    }
  }

  private static void close(@Nullable Connection session) {
    try {
      if (session != null) {
        session.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}

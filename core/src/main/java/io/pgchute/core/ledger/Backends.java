package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/**
 * Finds and ends pgchute's sessions by their {@code application_name}, which is {@code
 * pgchute:<owner>:<load id>}. No server timeout ends the COPY of a frozen client.
 */
public final class Backends {
  private static final String OTHERS =
      """
      from pg_catalog.pg_stat_activity
      where datname = current_database() and pid <> pg_backend_pid() and application_name like ?
      """;
  // The server refuses to end the session of a role that this one is not a member of.
  private static final String END =
      "select pg_terminate_backend(pid) " + OTHERS + "and pg_has_role(usesysid, 'USAGE') ";

  private Backends() {}

  /** The name of the sessions that run a load. With a short owner it fits the server's 63 bytes. */
  public static String nameFor(String owner, UUID loadId) {
    return "pgchute:" + owner + ":" + loadId;
  }

  public static boolean anyRuns(Connection connection, UUID loadId) throws SQLException {
    return Sql.test(connection, "select exists (select " + OTHERS + ")", nameFor("%", loadId));
  }

  /** Ends the other sessions of a load, which rolls back whatever has not committed. */
  public static void end(Connection connection, UUID loadId) throws SQLException {
    Sql.test(connection, END, nameFor("%", loadId));
  }

  /** Ends the sessions whose owner is {@code <family>:e<epoch>}, for epochs below this one. */
  static void endOlder(Connection connection, String family, long epoch) throws SQLException {
    String older = "and substring(application_name from ':e([0-9]{1,18})(:|$)')::bigint < ?";
    Sql.test(connection, END + older, "pgchute:" + family + ":e%", epoch);
  }
}

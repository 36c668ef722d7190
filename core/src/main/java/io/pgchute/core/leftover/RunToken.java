package io.pgchute.core.leftover;

import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names one run of a load. Whatever carries it is in use for as long as the run's transaction is
 * open, and shares that transaction's fate.
 *
 * @param transaction the id that {@code pgchute.loads.transaction_id} gets if the run commits
 */
public record RunToken(UUID loadId, long transaction) {
  static final String PREFIX = "pgchute_";
  static final String MARK = "pgchute fills this table, and drops it if its load does not commit: ";

  private static final Pattern NAME =
      Pattern.compile(
          PREFIX + "([0-9a-f]{16})([0-9a-f]{16})_([0-9]{1,18})_([0-9]{1,10})(_[0-9]+)?");

  /** For the transaction that is open on a load's own connection. */
  public static RunToken of(Connection connection, UUID loadId) throws SQLException {
    return new RunToken(loadId, Sql.number(connection, "select pg_catalog.txid_current()"));
  }

  /** The run's staging table of that number. It counts as one only once it is {@link #mark}ed. */
  public TableName stagingTable(String schema, int number) {
    return new TableName(schema, name(number));
  }

  /**
   * Lets a staging table be dropped once its run is over. Call it in the transaction that creates
   * the table. It sets the table's comment, which is free again once the table is renamed.
   */
  public static void mark(Connection connection, TableName staging) throws SQLException {
    Sql.execute(
        connection,
        "comment on table " + staging.sql() + " is " + Sql.literal(MARK + staging.name()));
  }

  /** The name under which a lane prepares its rows for the table with that OID. */
  public String preparedName(long table, int lane) {
    return name(table) + "_" + lane;
  }

  static Optional<RunToken> in(String name) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    UUID id =
        new UUID(
            Long.parseUnsignedLong(parts.group(1), 16), Long.parseUnsignedLong(parts.group(2), 16));
    return Optional.of(new RunToken(id, Long.parseLong(parts.group(3))));
  }

  boolean isPreparedFor(long table, String name) {
    return name.startsWith(name(table) + "_");
  }

  private String name(long number) {
    return PREFIX + loadId.toString().replace("-", "") + "_" + transaction + "_" + number;
  }
}

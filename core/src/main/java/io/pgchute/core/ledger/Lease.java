package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/**
 * One coordinator's hold on its row of {@code pgchute.coordinators}, on a connection in autocommit
 * mode. It keeps two coordinators from wasting each other's work; the fence is the load's own row.
 */
public final class Lease {
  private static final String KEY = " where connector = ? and topic_id = ?";

  // A failover or a restore changes one of the three, even behind a pooler that hides the break.
  private static final String DATABASE =
      "concat_ws(' ', (extract(epoch from pg_postmaster_start_time()) * 1000)::bigint,"
          + " (select oid from pg_catalog.pg_database where datname = current_database()),"
          + " to_regclass('pgchute.coordinators')::oid)";

  private static final String CREATE =
      "insert into pgchute.coordinators (connector, topic_id, epoch, token, beat, seen_at,"
          + " settled_offset) values (?, ?, 0, ?, 0, clock_timestamp(), ?) on conflict do nothing";
  private static final String TAKE =
      "update pgchute.coordinators"
          + " set epoch = epoch + 1, token = ?, beat = beat + 1, seen_at = clock_timestamp()"
          + KEY
          + " and (? or token = ? or seen_at < clock_timestamp() - interval '20 seconds')"
          + " returning epoch, beat, settled_offset, "
          + DATABASE;
  // A renewal that a crash undoes only costs some reading, so it does not wait for the disk.
  private static final String RENEW =
      "update pgchute.coordinators"
          + " set beat = beat + 1, seen_at = clock_timestamp(), settled_offset = ?"
          + KEY
          + (" and token = ? and beat = ? and " + DATABASE + " = ?")
          + " and set_config('synchronous_commit', 'off', true) <> ''";

  /**
   * Whose row it is.
   *
   * @param topicId of the loads topic, whose offsets mean nothing in one made again
   * @param token random for each coordinator that starts
   */
  public record Holder(String connector, String topicId, UUID token) {}

  private final Connection connection;
  private final Holder holder;
  private final long epoch;
  private final String database;
  private long beat;
  private long settledOffset;

  private Lease(Connection connection, Holder holder, ResultSet row) throws SQLException {
    this.connection = connection;
    this.holder = holder;
    this.epoch = row.getLong(1);
    this.beat = row.getLong(2);
    this.settledOffset = row.getLong(3);
    this.database = row.getString(4);
  }

  public static boolean exists(Connection connection, Holder holder) throws SQLException {
    String sql = "select exists (select from pgchute.coordinators" + KEY + ")";
    return Sql.test(connection, sql, holder.connector(), holder.topicId());
  }

  /** Whether the connector has served this database before, from whichever topic. */
  public static boolean knows(Connection connection, String connector) throws SQLException {
    String sql = "select exists (select from pgchute.coordinators where connector = ?)";
    return Sql.test(connection, sql, connector);
  }

  public static void create(Connection connection, Holder holder, long offset) throws SQLException {
    Sql.update(connection, CREATE, holder.connector(), holder.topicId(), holder.token(), offset);
  }

  /**
   * Raises the epoch. Unless {@code forced}, it is empty while another coordinator holds the row
   * and keeps renewing it.
   */
  public static Optional<Lease> take(Connection connection, Holder holder, boolean forced)
      throws SQLException {
    return Sql.first(
        connection,
        TAKE,
        row -> new Lease(connection, holder, row),
        holder.token(),
        holder.connector(),
        holder.topicId(),
        forced,
        holder.token());
  }

  /**
   * Stores the offset. False when the row is not as this lease left it: a newer epoch has taken it,
   * or the database has been put back to an earlier state.
   */
  public boolean renew(long offset) throws SQLException {
    int updated =
        Sql.update(
            connection,
            RENEW,
            offset,
            holder.connector(),
            holder.topicId(),
            holder.token(),
            beat,
            database);
    beat++;
    settledOffset = offset;
    return updated == 1;
  }

  /**
   * Throws unless a load's connection leads to the database that gave this lease. A restored one
   * may lack the loads before it, or its cancellation. Any thread may call it.
   */
  public void checkDatabase(Connection other) throws SQLException {
    if (!Sql.test(other, "select " + DATABASE + " = ?", database)) {
      throw new LoadException(
          ErrorCode.DATABASE_UNREACHABLE,
          "The database was restarted or restored since the coordinator read its ledger.");
    }
  }

  public long epoch() {
    return epoch;
  }

  public long settledOffset() {
    return settledOffset;
  }

  /** Names this epoch in {@code application_name}. */
  public String owner() {
    return family() + ":e" + epoch;
  }

  /** Ends the sessions of older epochs, whose transactions may hold a load's row and its table. */
  public void endOlderSessions() throws SQLException {
    Backends.endOlder(connection, family(), epoch);
  }

  private String family() {
    byte[] key = (holder.connector() + " " + holder.topicId()).getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(key).toString().substring(0, 8);
  }
}

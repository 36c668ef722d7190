package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import io.pgchute.core.reject.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/**
 * The reject logs in {@code pgchute.rejects}. A log commits with its load, so no crash loses it.
 * The table is made when it is first needed, and a ledger without it is whole.
 */
public final class StoredRejects {
  /** A part travels as one Kafka record. */
  private static final int PART_BYTES = 900_000;

  private static final String CREATE =
      "create table pgchute.rejects (load_id uuid, part integer, log bytea not null,"
          + " primary key (load_id, part));";
  private static final String USABLE =
      """
      select has_table_privilege(c.oid, 'SELECT') and has_table_privilege(c.oid, 'INSERT')
      from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where n.nspname = 'pgchute' and c.relname = 'rejects'
      """;

  private final Connection connection;
  private final UUID loadId;

  public StoredRejects(Connection connection, UUID loadId) {
    this.connection = connection;
    this.loadId = loadId;
  }

  /** Makes sure that this role can keep rejects. The connection is in autocommit mode. */
  public static Optional<LedgerSchema.Lack> prepare(Connection connection) throws SQLException {
    if (usable(connection).isEmpty()) {
      Optional<String> refusal =
          LedgerSchema.create(connection, () -> usable(connection).isPresent() ? "" : CREATE);
      if (refusal.isPresent()) {
        String grants = LedgerSchema.lackOfRights(connection).sql();
        return Optional.of(new LedgerSchema.Lack(refusal.get(), CREATE + " " + grants));
      }
    }
    return usable(connection).orElse(false)
        ? Optional.empty()
        : Optional.of(LedgerSchema.lackOfRights(connection));
  }

  static boolean exists(Connection connection) throws SQLException {
    return usable(connection).isPresent();
  }

  public void store(Spool log) throws SQLException {
    String sql = "insert into pgchute.rejects (load_id, part, log) values (?, ?, ?)";
    try (InputStream in = log.input()) {
      for (int part = 0; (long) part * PART_BYTES < log.size(); part++) {
        Sql.update(connection, sql, loadId, part, in.readNBytes(PART_BYTES));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** None if the load has no rejects, or they were pruned. */
  public int parts() throws SQLException {
    String sql = "select count(*) from pgchute.rejects where load_id = ?";
    return usable(connection).isEmpty()
        ? 0
        : Sql.first(connection, sql, row -> row.getInt(1), loadId).orElseThrow();
  }

  /** No bytes if it was pruned, which a reader of the log notices. */
  public byte[] part(int number) throws SQLException {
    String sql = "select log from pgchute.rejects where load_id = ? and part = ?";
    return Sql.first(connection, sql, row -> row.getBytes(1), loadId, number).orElse(new byte[0]);
  }

  private static Optional<Boolean> usable(Connection connection) throws SQLException {
    return Sql.first(connection, USABLE, row -> row.getBoolean(1));
  }
}

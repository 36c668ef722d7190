package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.input.Content;
import io.pgchute.core.seal.Account;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The files that one table has taken since it was last found empty. They are kept apart from the
 * history, so that pruning it loads nothing twice.
 */
public final class Contents {
  // Another --skip takes other rows of the file, unless it comes to the same first line.
  private static final String FIND =
      """
      select load_id, has_rows from pgchute.contents
      where table_name = ? and sha256 = ?
        and (skip is not distinct from ?::bigint or first_line = ?)
      order by has_rows desc limit 1
      """;
  private static final String ADD =
      """
      insert into pgchute.contents (table_name, sha256, load_id, size, skip, first_line, has_rows)
      values (?, ?, ?, ?, ?::bigint, ?, ?) on conflict do nothing
      """;
  private static final String FORGET =
      """
      delete from pgchute.contents c
      where table_name = ?
        and not (? and exists (select from pgchute.loads l
                               where l.load_id = c.load_id and l.rows_loaded = 0))
      returning load_id
      """;

  /** The load that took a file, and whether the file gave it any rows. */
  record Taken(UUID loadId, boolean hasRows) {}

  private final Connection connection;
  private final String table;
  private final @Nullable String skip;

  public Contents(Connection connection, TableName table, LoadSpec spec) {
    this.connection = connection;
    this.table = table.toString();
    this.skip = spec.find(Option.SKIP).orElse(null);
  }

  public boolean any() throws SQLException {
    String sql = "select exists (select from pgchute.contents where table_name = ?)";
    return Sql.test(connection, sql, table);
  }

  /** The size of the largest file; a longer input cannot be a duplicate. */
  public long largest() throws SQLException {
    String sql = "select max(size) from pgchute.contents where table_name = ?";
    return Sql.first(connection, sql, row -> row.getLong(1), table).orElseThrow();
  }

  /**
   * Forgets the files of a table that was found empty, and returns their loads.
   *
   * @param divertsRows whether a trigger may store rows elsewhere. An empty table then says nothing
   *     of the loads that left no row in it
   */
  public List<UUID> forget(boolean divertsRows) throws SQLException {
    return Sql.list(connection, FORGET, row -> row.getObject(1, UUID.class), table, divertsRows);
  }

  /** Repeats a {@link #forget} that was rolled back, sparing the files that have come since. */
  public void forgetAgain(List<UUID> loads) throws SQLException {
    String sql = "delete from pgchute.contents where table_name = ? and load_id = any (?)";
    Sql.update(connection, sql, table, connection.createArrayOf("uuid", loads.toArray()));
  }

  public void add(UUID loadId, Manifest manifest, Account account) throws SQLException {
    for (int i = 0; i < manifest.streams().size(); i++) {
      StreamSummary stream = manifest.streams().get(i);
      Content content = stream.content();
      if (content != null) {
        Sql.update(
            connection,
            ADD,
            table,
            content.sha256(),
            loadId,
            content.size(),
            skip,
            stream.firstLine(),
            account.hasRows(i));
      }
    }
  }

  Optional<Taken> find(StreamSummary stream) throws SQLException {
    Content content = stream.content();
    if (content == null) {
      return Optional.empty();
    }
    Sql.Row<Taken> reader = row -> new Taken(row.getObject(1, UUID.class), row.getBoolean(2));
    return Sql.first(connection, FIND, reader, table, content.sha256(), skip, stream.firstLine());
  }
}

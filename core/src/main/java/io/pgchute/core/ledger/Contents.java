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
      where table_name = ? and sha256 in (?, ?)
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

  private static final String REMOVAL =
      """
      select load_id from pgchute.loads
      where table_name = ? and state = 'committed'
        and (mode = 'swap-partitions' or spec::text like '%"delete-matching"%')
        and finished_at > (select finished_at from pgchute.loads where load_id = ?)
      order by finished_at desc limit 1
      """;

  /** The load that took a file, and whether the file gave it any rows. */
  record Taken(UUID loadId, boolean hasRows) {}

  private final Connection connection;
  private final String table;
  private final @Nullable String skip;
  private final long limit;
  private final int first;
  private final int end;

  public Contents(Connection connection, TableName table, LoadSpec spec) {
    this(connection, table, spec, 0, Integer.MAX_VALUE);
  }

  /** For a table that gets only the load's streams from {@code first} up to {@code end}. */
  public Contents(Connection connection, TableName table, LoadSpec spec, int first, int end) {
    this.first = first;
    this.end = end;
    this.connection = connection;
    this.table = table.toString();
    this.skip = spec.find(Option.SKIP).orElse(null);
    this.limit = spec.count(Option.LIMIT, Long.MAX_VALUE);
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

  /** A load that has replaced or deleted some of the table's rows since that one. */
  public Optional<UUID> removalAfter(UUID loadId) throws SQLException {
    return Sql.first(connection, REMOVAL, row -> row.getObject(1, UUID.class), table, loadId);
  }

  public void add(UUID loadId, Manifest manifest, Account account) throws SQLException {
    for (int i = first; i < Math.min(end, manifest.streams().size()); i++) {
      StreamSummary stream = manifest.streams().get(i);
      Content content = stream.content();
      if (content == null) {
        continue;
      }
      boolean whole = manifest.fault() == null && !account.wasCut(i);
      for (String key : keys(content, whole)) {
        Sql.update(
            connection,
            ADD,
            table,
            key,
            loadId,
            content.size(),
            skip,
            stream.firstLine(),
            account.hasRows(i));
      }
    }
  }

  boolean gets(int stream) {
    return stream >= first && stream < end;
  }

  Optional<Taken> find(StreamSummary stream) throws SQLException {
    Content content = stream.content();
    if (content == null) {
      return Optional.empty();
    }
    Sql.Row<Taken> reader = row -> new Taken(row.getObject(1, UUID.class), row.getBoolean(2));
    // A limit that leaves out no more than a header is as good as none.
    List<String> keys = keys(content, stream.tally().records() - 1 <= limit);
    return Sql.first(
        connection,
        FIND,
        reader,
        table,
        keys.get(0),
        keys.get(keys.size() - 1),
        skip,
        stream.firstLine());
  }

  /** A file that a limit cut short is not in the table, but the same limit would take it again. */
  private List<String> keys(Content content, boolean whole) {
    String key = content.sha256() + (content.copy() == 0 ? "" : " copy " + content.copy());
    String limited = key + " limit " + limit;
    if (limit == Long.MAX_VALUE) {
      return List.of(key);
    }
    return whole ? List.of(key, limited) : List.of(limited);
  }
}

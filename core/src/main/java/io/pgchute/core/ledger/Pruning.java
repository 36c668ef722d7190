package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/**
 * Strips old rows of {@code pgchute.loads} of all that is bulky, and deletes their rejects. A bare
 * row stays, since it is the fence on its id for every release, and the judge of its leftovers.
 */
public final class Pruning {
  /** A bare row's only note, by which it is known. */
  static final String NOTES = "'[\"Its details were pruned.\"]'";

  private static final int LOADS_AT_ONCE = 1000;

  private static final String OLD =
      " notes::text <> " + NOTES + " and finished_at < ? and load_id <> all (?) ";

  // What Contents reads stays. The JSON is read as text, as in Ledger.
  private static final String STRIP =
      """
      update pgchute.loads
      set files = '[]', profile = null, notes = %s,
          spec = (case when spec::text like '%%"delete-matching"%%'
                       then '{"delete-matching":[]}' else '{}' end)::json,
          error = ('{' || substring(error::text from '"code": *"[a-z-]+"')
                   || ',"message":"Its message was pruned."}')::json
      where load_id = any (array(select load_id from pgchute.loads where load_id >= ? and %s
                                 order by load_id limit ? for update skip locked))
      returning load_id
      """
          .formatted(NOTES, OLD);

  // Rejects commit with their load's row, so those without one have lost it to a DELETE.
  private static final String SPARE_REJECTS =
      """
      select load_id, sum(length(log)) from pgchute.rejects r
      where not exists (select from pgchute.loads l
                        where l.load_id = r.load_id and notes::text <> %s and not (? and %s))
      group by load_id
      """
          .formatted(NOTES, OLD);

  /**
   * What was pruned, or would be.
   *
   * @param rejectLogs how many loads lost their stored rejects
   */
  public record Count(long loads, long rejectLogs, long rejectBytes) {}

  private record Log(UUID loadId, long bytes) {}

  private Pruning() {}

  /**
   * Prunes the loads that ended before a time, in short transactions that wait for no load. The
   * connection is in autocommit mode.
   */
  public static Count run(Connection connection, Instant before, List<UUID> spared, boolean dryRun)
      throws SQLException {
    if (!LedgerSchema.exists(connection)) {
      return new Count(0, 0, 0);
    }
    try {
      LedgerSchema.checkVersion(connection);
      return prune(connection, before, spared, dryRun);
    } catch (SQLException e) {
      throw LedgerSchema.needing(
          "Pruning needs a primary server, and SELECT, UPDATE and DELETE on the tables of schema pgchute.",
          e);
    }
  }

  private static Count prune(
      Connection connection, Instant before, List<UUID> spared, boolean dryRun)
      throws SQLException {
    OffsetDateTime time = before.atOffset(ZoneOffset.UTC);
    Array ids = connection.createArrayOf("uuid", spared.toArray());
    String count = "select count(*) from pgchute.loads where" + OLD;
    long loads =
        dryRun
            ? Sql.first(connection, count, row -> row.getLong(1), time, ids).orElseThrow()
            : strip(connection, time, ids);
    Sql.Row<Log> reader = row -> new Log(row.getObject(1, UUID.class), row.getLong(2));
    List<Log> logs =
        StoredRejects.exists(connection)
            ? Sql.list(connection, SPARE_REJECTS, reader, dryRun, time, ids)
            : List.of();
    for (Log log : dryRun ? List.<Log>of() : logs) {
      Sql.update(connection, "delete from pgchute.rejects where load_id = ?", log.loadId());
    }
    return new Count(loads, logs.size(), logs.stream().mapToLong(Log::bytes).sum());
  }

  private static long strip(Connection connection, OffsetDateTime before, Array spared)
      throws SQLException {
    long total = 0;
    UUID from = new UUID(0, 0);
    while (true) {
      List<String> ids =
          Sql.list(connection, STRIP, row -> row.getString(1), from, before, spared, LOADS_AT_ONCE);
      if (ids.isEmpty()) {
        return total;
      }
      total += ids.size();
      from = UUID.fromString(Collections.max(ids));
    }
  }
}

package io.pgchute.core.leftover;

import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the leftovers in a database. A run counts as over only if its transaction had ended before
 * the snapshot in which its ledger row is looked for, so a commit in flight is never taken for a
 * failure, and a verdict never changes.
 */
final class Census {
  // The range lets the catalog's index serve, however many tables there are.
  private static final String NAMED =
      """
      select gid, null, owner::text from pg_catalog.pg_prepared_xacts
      where database = current_database() and gid ^@ 'pgchute_'
      union all
      select c.relname::text, n.nspname::text, pg_catalog.pg_get_userbyid(c.relowner)::text
      from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where c.relname >= 'pgchute_0' and c.relname < 'pgchute_g' and c.relkind in ('r', 'p')
        and exists (select from pg_catalog.pg_description
                    where objoid = c.oid and classoid = c.tableoid and objsubid = 0
                      and description = ? || c.relname)
      order by 2 nulls first, 1
      """;

  // The server's own record stands in for a ledger row that was pruned, or that cannot be read.
  private static final String FATE =
      """
      select ended, id >= pg_catalog.txid_snapshot_xmax(snapshot),
             coalesce(%s, case when ended then pg_catalog.txid_status(id) = 'committed' end, %s)
      from (select ?::bigint as id, ?::uuid as load, pg_catalog.txid_current_snapshot() as snapshot) run,
           pg_catalog.txid_visible_in_snapshot(id, snapshot) as ended
      """;
  private static final String RECORDED =
      "(select state = 'committed' and transaction_id = id from pgchute.loads where load_id = load)";
  private static final String READABLE =
      """
      select pg_catalog.has_schema_privilege(n.oid, 'USAGE') and pg_catalog.has_table_privilege(c.oid, 'SELECT')
      from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where n.nspname = 'pgchute' and c.relname = 'loads'
      """;

  /** With no schema, it is a prepared transaction. */
  private record Named(String name, @Nullable String schema, String owner) {}

  private record Fate(boolean ended, boolean recent, boolean committed, boolean unknown) {}

  private Census() {}

  static List<Leftover> take(Connection connection) throws SQLException {
    Sql.Row<Named> reader = row -> new Named(row.getString(1), row.getString(2), row.getString(3));
    Map<RunToken, List<Named>> runs = new LinkedHashMap<>();
    for (Named named : Sql.list(connection, NAMED, reader, RunToken.MARK)) {
      RunToken.in(named.name())
          .ifPresent(run -> runs.computeIfAbsent(run, any -> new ArrayList<>()).add(named));
    }
    List<Leftover> leftovers = new ArrayList<>();
    for (Map.Entry<RunToken, List<Named>> run : runs.entrySet()) {
      Fate fate = fate(connection, run.getKey());
      run.getValue().forEach(named -> judge(run.getKey(), fate, named).ifPresent(leftovers::add));
    }
    return leftovers;
  }

  private static Fate fate(Connection connection, RunToken run) throws SQLException {
    String sql =
        Sql.test(connection, READABLE)
            ? FATE.replaceFirst("%s", RECORDED).replace("%s", "false")
            : FATE.replace("%s", "null");
    Sql.Row<Fate> reader =
        row -> new Fate(row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), row.wasNull());
    return Sql.first(connection, sql, reader, run.transaction(), run.loadId()).orElseThrow();
  }

  private static Optional<Leftover> judge(RunToken run, Fate fate, Named named) {
    String schema = named.schema();
    if (schema != null) {
      // A lane commits after its run has its id, so a later id came with a dump of another server.
      String table = new TableName(schema, named.name()).sql();
      return fate.ended() || fate.recent()
          ? Optional.of(new Leftover(run, Leftover.Remedy.DROP, table, named.owner()))
          : Optional.empty();
    }
    Leftover.Remedy remedy = fate.committed() ? Leftover.Remedy.COMMIT : Leftover.Remedy.ROLLBACK;
    return fate.ended() && !fate.unknown()
        ? Optional.of(new Leftover(run, remedy, named.name(), named.owner()))
        : Optional.empty();
  }
}

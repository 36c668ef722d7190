package io.pgchute.core.progress;

import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks at loads from outside, since a session that waits or builds an index can say nothing. */
final class Lookout {
  // The server counts blocks while it scans the table, and then entries while it writes the index.
  private static final String SESSIONS =
      """
      select application_name, pid, coalesce(wait_event_type = 'Lock', state is null),
             wait_event = 'PgSleep',
             case when tuples_total > 0 then 0.5 + 0.5 * least(1, tuples_done::float8 / tuples_total)
                  when phase like '%sorting%' then 0.5
                  when phase like 'building index%' and blocks_total > 0
                    then blocks_done::float8 / blocks_total * case when phase like '%:%' then 0.5 else 1 end
             end
      from pg_catalog.pg_stat_activity left join pg_catalog.pg_stat_progress_create_index i using (pid, datname)
      where datname = current_database() and application_name = any (?::text[])
        and backend_type is distinct from 'parallel worker'
      order by xact_start, backend_start
      """;

  // A prepared transaction has no process, and is found by the lock on its own id. Locks on a
  // table's end or on an index's page are held for a moment only.
  private static final String BLOCKERS =
      """
      with locks as (select * from pg_catalog.pg_locks)
      select distinct wanted.pid, blocker.pid,
             case when wanted.locktype in ('transactionid', 'tuple', 'spectoken')
                    then 'a row or a key that another transaction holds'
                  when wanted.locktype = 'advisory' then 'an advisory lock'
                  else 'a lock' || coalesce(' on ' || nspname || '.' || relname, '') end,
             a.usename,
             coalesce(a.application_name,
               (select pg_catalog.min(gid) from pg_catalog.pg_prepared_xacts p
                join locks own on own.transactionid = p.transaction and own.pid is null
                join locks held on held.virtualtransaction = own.virtualtransaction and held.pid is null
                where (held.locktype, held.relation, held.transactionid::text, held.objid) is not distinct from
                      (wanted.locktype, wanted.relation, wanted.transactionid::text, wanted.objid)), '')
      from locks wanted
      cross join pg_catalog.unnest(pg_catalog.pg_blocking_pids(wanted.pid)) blocker (pid)
      left join pg_catalog.pg_stat_activity a on a.pid = blocker.pid
      left join pg_catalog.pg_class c on c.oid = wanted.relation
      left join pg_catalog.pg_namespace n on n.oid = c.relnamespace
      where wanted.pid = any (?::int[]) and not wanted.granted and wanted.locktype not in ('extend', 'page')
      order by 1, 2
      """;

  private record Backend(String name, int pid, boolean locked, boolean pausing, double built) {}

  private record Block(String what, Blockage.Holder holder) {}

  private Lookout() {}

  /** Tells each load that has sessions what they are doing. */
  static void look(Connection connection, List<Tracker> loads) throws SQLException {
    List<Tracker.Query> queries = loads.stream().flatMap(load -> load.query().stream()).toList();
    String[] names =
        queries.stream().map(query -> query.sessions().applicationName()).toArray(String[]::new);
    Sql.Row<Backend> reader =
        row ->
            new Backend(
                row.getString(1),
                row.getInt(2),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getDouble(5));
    List<Backend> all = Sql.list(connection, SESSIONS, reader, (Object) names);
    for (Tracker.Query query : queries) {
      List<Backend> own = ownOf(query.sessions(), all);
      query.answer(
          new Sighting(
              own.isEmpty() ? null : own.get(0).pid(),
              own.stream().anyMatch(Backend::pausing),
              own.stream().mapToDouble(Backend::built).sum(),
              blockage(connection, own)));
    }
  }

  /**
   * Two runs of one id share a name, and differ by their processes. A pooler passes the name on,
   * but makes up the process ids.
   */
  private static List<Backend> ownOf(Sessions sessions, List<Backend> all) {
    List<Backend> named =
        all.stream().filter(one -> one.name().equals(sessions.applicationName())).toList();
    Set<Integer> pids = sessions.backends();
    List<Backend> known = named.stream().filter(one -> pids.contains(one.pid())).toList();
    return known.isEmpty() && !pids.isEmpty() ? named : known;
  }

  private static @Nullable Blockage blockage(Connection connection, List<Backend> own)
      throws SQLException {
    int[] locked = own.stream().filter(Backend::locked).mapToInt(Backend::pid).toArray();
    if (locked.length == 0) {
      return null;
    }
    Sql.Row<Block> reader =
        row ->
            new Block(
                row.getString(3),
                new Blockage.Holder(row.getInt(2), row.getString(4), row.getString(5)));
    List<Block> blocks =
        Sql.list(connection, BLOCKERS, reader, locked).stream()
            .filter(block -> own.stream().noneMatch(one -> one.pid() == block.holder().pid()))
            .toList();
    return blocks.isEmpty()
        ? null
        : new Blockage(
            blocks.get(0).what(), blocks.stream().map(Block::holder).distinct().toList());
  }
}

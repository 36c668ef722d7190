package io.pgchute.core.write.mode;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.result.Step;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Savepoints;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs ANALYZE where a load has changed much, so that the first queries get good plans. */
public final class Statistics {
  /** ANALYZE reads a small partition whole, so on thousands it would cost more than the load. */
  private static final int MOST_PARTITIONS = 64;

  private static final int FIRST_WITH_ONLY = 18;

  private static final String CHANGES =
      Catalog.TREE
          + """
          select oid, changed from (
            select oid, pg_catalog.pg_stat_get_xact_tuples_inserted(oid)
                        + pg_catalog.pg_stat_get_xact_tuples_updated(oid)
                        + pg_catalog.pg_stat_get_xact_tuples_deleted(oid) as changed
            from tree) leaves where changed > 0
          """;

  private static final String LEAVES =
      Catalog.TREE
          + """
          select c.oid, n.nspname, c.relname, greatest(c.reltuples, 0),
                 pg_catalog.pg_has_role(c.relowner, 'USAGE') or pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
                 or case when pg_catalog.current_setting('server_version_num')::int >= 170000
                         then pg_catalog.has_table_privilege(c.oid, 'MAINTAIN') else false end
          from tree join pg_catalog.pg_class c using (oid)
          join pg_catalog.pg_namespace n on n.oid = c.relnamespace where c.relkind = 'r'
          """;

  private record Leaf(long oid, TableName name, double rows, boolean allowed) {}

  private Statistics() {}

  /**
   * How many rows this connection's transaction has changed in the table or each partition, by OID.
   *
   * @param rows how many it has written in all, for a server that keeps no count
   */
  public static Map<Long, Long> changes(LoadTransaction tx, Connection connection, long rows)
      throws SQLException {
    Map<Long, Long> changes = new HashMap<>();
    Sql.list(
        connection,
        CHANGES,
        row -> changes.merge(row.getLong(1), row.getLong(2), Long::sum),
        tx.table().oid());
    return changes.isEmpty() && rows > 0 ? Map.of(tx.table().oid(), rows) : changes;
  }

  /**
   * Analyzes what has changed much, in the transaction that is open on the load's connection. A
   * failure is only a note.
   *
   * @param outdated whether the statistics are of no use, however few rows were written
   */
  public static void refresh(LoadTransaction tx, Map<Long, Long> changes, boolean outdated)
      throws SQLException {
    String asked = tx.spec().get(Option.ANALYZE);
    boolean always = asked.equals("on");
    long total = changes.values().stream().mapToLong(Long::longValue).sum();
    if (asked.equals("off") || !(always || outdated || isMuch(total, 0))) {
      return;
    }
    Sql.Row<Leaf> reader =
        row ->
            new Leaf(
                row.getLong(1),
                new TableName(row.getString(2), row.getString(3)),
                row.getDouble(4),
                row.getBoolean(5));
    List<Leaf> leaves = Sql.list(tx.connection(), LEAVES, reader, tx.table().oid());
    if (leaves.stream().noneMatch(Leaf::allowed)) {
      if (always) {
        tx.report()
            .note("Left ANALYZE to autovacuum: the role does not own " + tx.table().name() + ".");
      }
      return;
    }
    List<String> changed =
        leaves.stream()
            .filter(leaf -> changes.containsKey(leaf.oid()))
            .filter(leaf -> outdated || isMuch(changes.getOrDefault(leaf.oid(), 0L), leaf.rows()))
            .map(leaf -> leaf.name().sql())
            .toList();
    boolean whole = outdated || isMuch(total, leaves.stream().mapToDouble(Leaf::rows).sum());
    List<String> itself = List.of(tx.table().name().sql());
    analyze(
        tx,
        tx.connection(),
        always || (whole && leaves.size() <= MOST_PARTITIONS)
            ? itself
            : inPart(tx, changed, whole));
  }

  /** Analyzes the parent of partitions that have been given so many rows, and analyzed. */
  public static void refreshParent(LoadTransaction tx, long rows) throws SQLException {
    String asked = tx.spec().get(Option.ANALYZE);
    List<Double> leaves =
        Sql.list(tx.connection(), LEAVES, row -> row.getDouble(4), tx.table().oid());
    double held = leaves.stream().mapToDouble(Double::doubleValue).sum();
    if (asked.equals("on") || (!asked.equals("off") && isMuch(rows, held))) {
      boolean whole = !hasOnly(tx) && (asked.equals("on") || leaves.size() <= MOST_PARTITIONS);
      analyze(
          tx,
          tx.connection(),
          whole ? List.of(tx.table().name().sql()) : inPart(tx, List.of(), true));
    }
  }

  /** Analyzes a table that the load has made, unless {@code --analyze} is off. */
  public static void analyze(LoadTransaction tx, Connection connection, TableName table)
      throws SQLException {
    if (!tx.spec().get(Option.ANALYZE).equals("off")) {
      analyze(tx, connection, List.of(table.sql()));
    }
  }

  private static void analyze(LoadTransaction tx, Connection connection, List<String> tables)
      throws SQLException {
    if (tables.isEmpty()) {
      return;
    }
    long started = System.nanoTime();
    tx.report().step(Step.ANALYZING, "for the planner's statistics");
    // Whoever holds the lock is a vacuum, which the load is not to wait for.
    Savepoints.bestEffort(
            connection,
            () -> Sql.execute(connection, "analyze (skip_locked) " + String.join(", ", tables)))
        .ifPresent(why -> tx.report().note("Left ANALYZE to autovacuum: " + why));
    tx.report().spent("analyze", started);
  }

  /** Autovacuum analyzes partitions, but never their parent. */
  private static List<String> inPart(LoadTransaction tx, List<String> changed, boolean whole)
      throws SQLException {
    List<String> tables = new ArrayList<>(changed.size() <= MOST_PARTITIONS ? changed : List.of());
    boolean hasOnly = hasOnly(tx);
    if (whole && hasOnly) {
      tables.add("only " + tx.table().name().sql());
    }
    if (changed.size() > MOST_PARTITIONS || (whole && !hasOnly)) {
      tx.report()
          .note(
              ("Did not analyze all of " + tx.table().name() + ", which has many partitions.")
                  + " Run ANALYZE on it, or add --analyze on.");
    }
    return tables;
  }

  private static boolean hasOnly(LoadTransaction tx) throws SQLException {
    return tx.connection().getMetaData().getDatabaseMajorVersion() >= FIRST_WITH_ONLY;
  }

  /** Autovacuum's own rule, at its default settings. */
  private static boolean isMuch(long changed, double rows) {
    return changed > 50 + 0.1 * rows;
  }
}

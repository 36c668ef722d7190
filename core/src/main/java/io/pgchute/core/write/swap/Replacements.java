package io.pgchute.core.write.swap;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Step;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Locks;
import io.pgchute.core.write.partition.Partition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The leaves that a load has begun to replace, from the lock on each to the exchange of all. */
final class Replacements {
  // The tree was read before the leaf was locked.
  private static final String BOUNDS =
      """
      select coalesce(pg_catalog.pg_get_partition_constraintdef(c.oid), 'true')
      from pg_catalog.pg_class c join pg_catalog.pg_inherits on inhrelid = c.oid
      where c.oid = ?::oid and c.oid = pg_catalog.to_regclass(?) and inhparent = ?::oid
        and not inhdetachpending and pg_catalog.pg_get_expr(c.relpartbound, 0) = ?
        and ?::oid in (select relid from pg_catalog.pg_partition_ancestors(c.oid))
      """;

  private final LoadTransaction tx;
  private final Choice choice;
  private final Aliases aliases;
  private final Map<Partition, Replacement> begun = new LinkedHashMap<>();

  Replacements(LoadTransaction tx, Choice choice, Aliases aliases) {
    this.tx = tx;
    this.choice = choice;
    this.aliases = aliases;
  }

  /**
   * Stops writes to tables whose rows are about to go, or else only changes to their definition. A
   * writer that passed a parent and then waited for a leaf would keep the exchange from its lock on
   * that parent, so parents get their leaf's lock.
   */
  static void lock(LoadTransaction tx, List<Relation> line, boolean againstWrites)
      throws SQLException {
    String mode = againstWrites ? "share row exclusive" : "share update exclusive";
    String what = line.get(line.size() - 1).name().toString();
    Locks.take(tx, what, () -> lock(tx.connection(), line, mode));
  }

  List<Replacement> all() {
    return List.copyOf(begun.values());
  }

  boolean has(Partition leaf) {
    return begun.containsKey(leaf);
  }

  /** Locks the leaf and reads its definition, on the load's connection. It creates nothing yet. */
  Replacement begin(Partition leaf) throws SQLException {
    Relation old = leaf.relation();
    lock(tx, lineOf(old), choice.isNamed(leaf));
    String bounds =
        Sql.first(
                tx.connection(),
                BOUNDS,
                row -> row.getString(1),
                old.oid(),
                old.name().sql(),
                leaf.parent().oid(),
                leaf.bound(),
                tx.table().oid())
            .orElseThrow(() -> Twin.altered(old));
    String check = aliases.standIn(new TableName("", "partition bounds")).name();
    Replacement replacement = new Replacement(leaf, new Twin(tx, old, aliases), bounds, check);
    begun.put(leaf, replacement);
    return replacement;
  }

  /** Drops a new table that has got no rows. */
  void abandon(Replacement replacement) throws SQLException {
    Sql.execute(tx.connection(), "drop table " + replacement.twin().table().name().sql());
    begun.remove(replacement.leaf());
  }

  void exchange() throws SQLException {
    tx.report().step(Step.EXCHANGING, "the old partitions for the new");
    long started = System.nanoTime();
    List<Relation> involved =
        begun.keySet().stream()
            .flatMap(leaf -> lineOf(leaf.relation()).stream())
            .distinct()
            .toList();
    Locks.take(tx, tx.table().name() + " or a table that goes with it", () -> exchange(involved));
    tx.report().spent("exchange", started);
  }

  private void exchange(List<Relation> involved) throws SQLException {
    Connection connection = tx.connection();
    lock(connection, involved, "access exclusive");
    Attachments.refuse(connection, involved);
    List<Partition> unnamed = begun.keySet().stream().filter(it -> !choice.isNamed(it)).toList();
    List<Partition> filled = Choice.holdingRows(connection, unnamed);
    if (!filled.isEmpty()) {
      throw new LoadException(
          ErrorCode.UNFIT_MODE,
          (filled.get(0).relation().name() + " was empty, and has got rows during the load.")
              + " Name it in --partitions to replace them, or use --mode append.");
    }
    for (Replacement replacement : begun.values()) {
      replacement.twin().takeOver();
    }
    // Once a default partition is there, each ATTACH beside it has to scan it.
    Comparator<Replacement> defaultsLast = Comparator.comparing(it -> it.leaf().isDefault());
    for (Replacement replacement : begun.values().stream().sorted(defaultsLast).toList()) {
      replacement.attach(connection);
    }
  }

  /** From the load's table down to this one, as queries lock them. */
  private List<Relation> lineOf(Relation table) {
    List<Relation> line =
        choice.placeOf(table).map(place -> lineOf(place.parent())).orElseGet(ArrayList::new);
    line.add(table);
    return line;
  }

  private static void lock(Connection connection, List<Relation> tables, String mode)
      throws SQLException {
    String names =
        tables.stream().map(it -> "only " + it.name().sql()).collect(Collectors.joining(", "));
    Sql.execute(connection, "lock table " + names + " in " + mode + " mode");
  }
}

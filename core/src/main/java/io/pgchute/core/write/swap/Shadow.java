package io.pgchute.core.write.swap;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Premise;
import io.pgchute.core.write.RowSink;
import io.pgchute.core.write.Savepoints;
import io.pgchute.core.write.index.Index;
import io.pgchute.core.write.mode.Sinks;
import io.pgchute.core.write.partition.Partition;
import io.pgchute.core.write.stage.StagingSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Parents like the real ones over the new tables, so that the server can route rows to them. They
 * exist only within the load's transaction.
 */
final class Shadow {
  private final LoadTransaction tx;
  private final Choice choice;
  private final Replacements replacements;
  private final Aliases aliases;
  private final Map<Relation, TableName> parents = new HashMap<>();
  private final List<Partition> allowed;
  private final Relation root;

  Shadow(LoadTransaction tx, Choice choice, Replacements replacements, Aliases aliases)
      throws SQLException {
    this.tx = tx;
    this.choice = choice;
    this.replacements = replacements;
    this.aliases = aliases;
    this.allowed = choice.allowed();
    this.root = Twin.find(tx.connection(), parentLike(tx.table()));
  }

  /** Only a stage can tell beforehand which leaves get rows. Without one, each gets a new table. */
  RowSink open() throws SQLException {
    Connection connection = tx.connection();
    Sql.execute(connection, Blueprint.defaults(connection, tx.table(), root.name().name()));
    if (!tx.staging().needed()) {
      serve(allowed);
      return Sinks.open(tx, connection, root, false);
    }
    // With the parent's keys, one query finds the duplicates in all leaves.
    for (Index index : Index.ofOnly(connection, tx.table())) {
      if (index.enforces() && index.valid()) {
        String name = aliases.standIn(index.qualified()).name();
        Sql.execute(connection, index.statement(root.name(), name));
      }
    }
    return new StagingSink(connection, root, tx.staging(), tx.spec(), Premise.EMPTIED)
        .previewing(rows -> serve(leavesOf(rows)));
  }

  /** Leaves the new tables on their own again, and drops those that have got no rows. */
  void dissolve() throws SQLException {
    Connection connection = tx.connection();
    Sql.execute(connection, "set constraints all immediate");
    for (Replacement replacement : replacements.all()) {
      Relation table = replacement.twin().table();
      if (Sql.text(connection, "select 1 from " + table.name().sql() + " limit 1").isEmpty()) {
        replacements.abandon(replacement);
      } else {
        Sql.execute(
            connection,
            ("alter table " + parentLike(replacement.leaf().parent()).sql())
                + (" detach partition " + table.name().sql()));
      }
    }
    Sql.execute(connection, "drop table " + root.name().sql());
  }

  /** The query fails if a key is not known yet, or cannot be computed for some row. */
  private List<Partition> leavesOf(String rows) throws SQLException {
    List<String> bounds = Choice.bounds(tx.connection(), allowed);
    StringJoiner place = new StringJoiner(" ", "case ", " end").setEmptyValue("null");
    for (int i = 0; i < bounds.size(); i++) {
      place.add("when " + bounds.get(i) + " then " + i);
    }
    String sql =
        "select n from (select distinct %s from %s) places (n) where n is not null order by 1"
            .formatted(place, rows);
    List<Partition> found = new ArrayList<>();
    Savepoints.Step search = () -> found.addAll(Choice.pick(tx.connection(), sql, allowed));
    return Savepoints.bestEffort(tx.connection(), search).isPresent() ? allowed : found;
  }

  private void serve(List<Partition> leaves) throws SQLException {
    for (Partition leaf : leaves) {
      if (!replacements.has(leaf)) {
        replacements.begin(leaf).create(tx.connection());
      }
    }
    for (Replacement replacement : replacements.all()) {
      if (tx.staging().needed()) {
        replacement.twin().addForeignKeys();
      }
      attach(replacement.leaf(), replacement.twin().table().name());
      explain('"' + replacement.check() + '"');
    }
  }

  /** A row of a leaf that may not be replaced finds no table, or breaks a default's bounds. */
  private void explain(String refusal) {
    if (allowed.size() < choice.tree().leaves().size()) {
      aliases.explain(
          refusal,
          "That counts only the partitions that are empty or that --partitions names. If the row belongs in another, the table may have it already.");
    }
  }

  private void attach(Partition real, TableName standIn) throws SQLException {
    Sql.execute(
        tx.connection(),
        ("alter table " + parentLike(real.parent()).sql())
            + (" attach partition " + standIn.sql() + " " + real.bound()));
  }

  private TableName parentLike(Relation real) throws SQLException {
    TableName known = parents.get(real);
    if (known != null) {
      return known;
    }
    TableName name = aliases.standIn(new TableName(tx.table().name().schema(), real.name().name()));
    String key =
        Sql.text(tx.connection(), "select pg_catalog.pg_get_partkeydef(" + real.oid() + ")");
    Sql.execute(
        tx.connection(),
        ("create table " + name.sql() + " (like " + real.name().sql() + " including generated)")
            + (" partition by " + key));
    parents.put(real, name);
    explain("no partition of relation \"" + name.name() + '"');
    Optional<Partition> place = choice.placeOf(real);
    if (place.isPresent()) {
      attach(place.get(), name);
    }
    return name;
  }
}

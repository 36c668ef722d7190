package io.pgchute.core.write.swap;

import io.pgchute.core.db.Emptiness;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.partition.Partition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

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
  private final Relation root;

  /** Any leaf that may be replaced could get rows, so each gets a new table. */
  Shadow(LoadTransaction tx, Choice choice, Replacements replacements, Aliases aliases)
      throws SQLException {
    this.tx = tx;
    this.choice = choice;
    this.replacements = replacements;
    this.aliases = aliases;
    Connection connection = tx.connection();
    TableName name = parentLike(tx.table());
    this.root = Twin.find(connection, name);
    Sql.execute(connection, Blueprint.defaults(connection, tx.table(), name.name()));
    for (Partition leaf : choice.tree().leaves()) {
      if (choice.allows(leaf) && !replacements.has(leaf)) {
        replacements.begin(leaf).create(connection);
      }
    }
    boolean barsAny = !choice.tree().leaves().stream().allMatch(choice::allows);
    for (Replacement replacement : replacements.all()) {
      if (tx.staging().needed()) {
        replacement.twin().addForeignKeys();
      }
      attach(replacement.leaf(), replacement.twin().table().name());
      if (barsAny) {
        aliases.explain('"' + replacement.check() + '"', Choice.WHY_BARRED);
      }
    }
    if (barsAny) {
      for (TableName parent : parents.values()) {
        aliases.explain("no partition of relation \"" + parent.name() + '"', Choice.WHY_BARRED);
      }
    }
  }

  Relation root() {
    return root;
  }

  /** Leaves the new tables on their own again, and drops those that have got no rows. */
  void dissolve() throws SQLException {
    Connection connection = tx.connection();
    Sql.execute(connection, "set constraints all immediate");
    for (Replacement replacement : replacements.all()) {
      Relation table = replacement.twin().table();
      if (Emptiness.isCertain(connection, table)) {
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
    Optional<Partition> place = choice.placeOf(real);
    if (place.isPresent()) {
      attach(place.get(), name);
    }
    return name;
  }
}

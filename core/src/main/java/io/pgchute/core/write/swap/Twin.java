package io.pgchute.core.write.swap;

import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.index.Index;
import io.pgchute.core.write.index.IndexBuild;
import io.pgchute.core.write.index.IndexPolicy;
import io.pgchute.core.write.mode.Statistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * A new table that is to take an old one's place. Its methods are called in order, by one thread at
 * a time.
 */
final class Twin {
  private static final String IDENTITIES =
      """
      select c.oid, c.relname from pg_catalog.pg_depend d
      join pg_catalog.pg_class c on (c.tableoid, c.oid) = (d.classid, d.objid) and c.relkind = 'S'
      where d.refclassid = d.classid and d.refobjid = ?::oid and d.deptype = 'i'
      """;

  private final LoadTransaction tx;
  private final Relation old;
  private final TableName name;
  private final Blueprint blueprint;
  private final Map<Index, String> indexNames = new LinkedHashMap<>();
  private final List<Index> early = new ArrayList<>();
  private final List<Index> late = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Index> dropped = new ArrayList<>();
  private boolean isIndexed;
  private boolean hasKeys;
  private long oid;

  /** Reads the old table's definition, which the caller has locked, and creates nothing yet. */
  Twin(LoadTransaction tx, Relation old, Aliases aliases) throws SQLException {
    this.tx = tx;
    this.old = old;
    this.name = aliases.standIn(old.name());
    this.blueprint = read();
    IndexPolicy policy = new IndexPolicy(tx, 1, false);
    // Of two equal indexes, ATTACH makes the older one part of the parent's.
    Comparator<Index> attachedFirst = Comparator.comparing(index -> index.parent() == 0);
    for (Index index : blueprint.indexes().stream().sorted(attachedFirst).toList()) {
      if (place(index, policy)) {
        indexNames.put(index, aliases.standIn(index.qualified()).name());
      }
    }
  }

  static LoadException altered(Relation table) {
    return new LoadException(
        ErrorCode.LOCKED, table.name() + " was altered during the load. Load again.");
  }

  static Relation find(Connection connection, TableName created) throws SQLException {
    String sql = "select " + Sql.literal(created.sql()) + "::regclass::oid";
    return new Relation(Sql.number(connection, sql), created, true);
  }

  Relation old() {
    return old;
  }

  /** The new table, once it is created. */
  Relation table() {
    return new Relation(oid, name, true);
  }

  /** Whether two lanes that get the same key would wait for each other. */
  boolean enforcesWhileFilled() {
    return early.stream().anyMatch(Index::enforces);
  }

  /** Creates the table, which only its owner may use until the exchange. */
  void create(Connection connection) throws SQLException {
    Sql.execute(connection, String.join("; ", blueprint.making()));
    oid = find(connection, name).oid();
    RunToken.mark(connection, name);
    Grants.withdraw(connection, name);
    for (Index index : early) {
      index.createOn(connection, name, nameOf(index));
    }
  }

  /** Announces the builds that are still to come, so that those of several tables count as one. */
  void planBuilds() {
    tx.report().planBuilds(isIndexed ? 0 : late.size());
  }

  /**
   * Builds the indexes that were left until the rows are there, and analyzes the table.
   *
   * @param reporting the load's transaction, with the report that is to hear of it
   */
  void polish(LoadTransaction reporting, Connection connection) throws SQLException {
    // A table with checks pending cannot be altered.
    Sql.execute(connection, "set constraints all immediate");
    if (!isIndexed && !late.isEmpty()) {
      IndexBuild.run(reporting, connection, () -> build(reporting.report(), connection));
    }
    isIndexed = true;
    Statistics.analyze(reporting, connection, name);
  }

  /** Drops what {@link #polish} built, since more rows have come. */
  void unindex(Connection connection) throws SQLException {
    isIndexed = false;
    for (Index index : late) {
      index.dropFrom(connection, name, nameOf(index));
    }
  }

  boolean hasForeignKeys() {
    return !blueprint.foreignKeys().isEmpty();
  }

  /** A stage needs the keys before its rows, to refuse rows by them. Others call it afterwards. */
  void addForeignKeys() throws SQLException {
    if (!hasKeys) {
      ForeignKeys.add(tx, name, blueprint.foreignKeys());
      hasKeys = true;
    }
  }

  /** Tells what became of the indexes that the user asked about. */
  void report(boolean inFull) {
    dropped.forEach(index -> IndexBuild.reportDropped(tx, index));
    if (inFull) {
      notes.forEach(tx.report()::fallback);
    }
  }

  /** Drops the old table and takes its names. The caller has locked it against everyone. */
  void takeOver() throws SQLException {
    Connection connection = tx.connection();
    if (!read().equals(blueprint)) {
      throw altered(old);
    }
    List<Relation> identities =
        Sql.list(
            connection,
            IDENTITIES,
            row ->
                new Relation(row.getLong(1), new TableName(name.schema(), row.getString(2)), false),
            old.oid());
    Sql.execute(connection, String.join("; ", blueprint.handOver()));
    for (Relation sequence : identities) {
      Grants.copy(connection, "sequence", sequence.oid(), sequence.name());
    }
    Grants.copy(connection, "table", old.oid(), name);
    if (!blueprint.foreignKeys().isEmpty()) {
      ForeignKeys.name(connection, old, table());
    }
    StringJoiner sql = new StringJoiner("; ").add("drop table " + old.name().sql());
    indexNames.forEach(
        (index, as) ->
            sql.add(
                ("alter index " + new TableName(name.schema(), as).sql())
                    + (" rename to " + Sql.quote(index.name()))));
    blueprint.naming().forEach(sql::add);
    Sql.execute(connection, sql.toString());
  }

  private Blueprint read() throws SQLException {
    return Blueprint.read(tx.connection(), old, tx.table(), name.name());
  }

  /** Decides when the index is made, and returns whether it is at all. */
  private boolean place(Index index, IndexPolicy policy) {
    IndexPolicy.Fate fate = policy.fateOf(index);
    if (fate == IndexPolicy.Fate.DROP && index.parent() == 0) {
      dropped.add(index);
      return false;
    }
    if (fate == IndexPolicy.Fate.DROP) {
      notes.add("Kept index " + index.qualified() + ": it is part of the parent table's index.");
    } else if (policy.isAsked() && tx.rerun() != Rerun.Chance.TAKEN) {
      policy
          .whyKept(index)
          .ifPresent(
              why -> notes.add("Kept index " + index.qualified() + " in place: " + why + "."));
    }
    (fate == IndexPolicy.Fate.KEEP ? early : late).add(index);
    return true;
  }

  private void build(Report report, Connection connection) throws SQLException {
    for (Index index : late) {
      IndexBuild.show(report, index, () -> index.createOn(connection, name, nameOf(index)));
    }
  }

  private String nameOf(Index index) {
    return Objects.requireNonNull(indexNames.get(index));
  }
}

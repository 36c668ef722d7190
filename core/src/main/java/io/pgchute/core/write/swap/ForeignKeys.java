package io.pgchute.core.write.swap;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.Trial;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Step;
import io.pgchute.core.result.Text;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Locks;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The foreign keys of a new table. Adding one stops writes to the table that it refers to until the
 * commit, so it is done as late as can be, and on the load's own connection.
 */
final class ForeignKeys {
  // The server derives the names of a key's rows for the referenced partitions from the table's.
  private static final String RENAMES =
      """
      with parts as (
        select c.conrelid, c.conname, c.confrelid,
               pg_catalog.row_number() over (partition by c.conrelid, c.confrelid order by c.oid) as place
        from pg_catalog.pg_constraint c
        join pg_catalog.pg_constraint up on up.oid = c.conparentid and up.conrelid = c.conrelid
        where c.conrelid in (?::oid, ?::oid))
      select pg_catalog.format('alter table %s rename constraint %I to %I',
                               new.conrelid::regclass, new.conname, old.conname)
      from parts old join parts new using (confrelid, place)
      where old.conrelid = ?::oid and new.conrelid <> old.conrelid
        and not exists (select from parts taken
                        where taken.conrelid = new.conrelid and taken.conname = old.conname)
      """;

  private ForeignKeys() {}

  /** Adds the keys, and checks the rows that are there. */
  static void add(LoadTransaction tx, TableName table, List<Blueprint.ForeignKey> keys)
      throws SQLException {
    for (Blueprint.ForeignKey key : keys) {
      tx.report().step(Step.CHECKING, "foreign key " + Text.quoted(key.name()));
      try {
        Locks.take(
            tx,
            "the table behind foreign key " + Text.quoted(key.name()),
            () -> add(tx.connection(), table, key));
      } catch (SQLException e) {
        throw explain(tx, e);
      }
    }
  }

  /** Gives the keys' hidden parts the names that they have on the old table. */
  static void name(Connection connection, Relation old, Relation twin) throws SQLException {
    for (String sql :
        Sql.list(connection, RENAMES, row -> row.getString(1), old.oid(), twin.oid(), old.oid())) {
      Sql.execute(connection, sql);
    }
  }

  private static void add(Connection connection, TableName table, Blueprint.ForeignKey key)
      throws SQLException {
    String name = Sql.quote(key.name());
    String adding =
        "alter table " + table.sql() + " add constraint " + name + " " + key.definition();
    if (!key.checked()) {
      // NOT VALID spares the old rows only, and no statement puts the mark back after a check.
      Trial.run(connection, () -> Sql.count(connection, adding));
    }
    Sql.execute(
        connection,
        (adding + (key.checked() ? "" : " not valid"))
            + ("; comment on constraint " + name + " on " + table.sql())
            + (" is " + Sql.literal(key.comment())));
  }

  private static LoadException explain(LoadTransaction tx, SQLException cause) {
    LoadException failure = SqlErrors.translate(cause);
    if (failure.code() != ErrorCode.BAD_ROW) {
      return failure;
    }
    Problem problem =
        Problem.of(failure.code(), failure.problem().message() + " --dry-run names the lines.");
    return new LoadException(
        tx.files().size() == 1 ? problem.inFile(tx.files().get(0)) : problem, cause);
  }
}

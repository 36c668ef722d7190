package io.pgchute.core.ledger;

import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Adds the view {@code pgchute.progress} and its table to a ledger, which is whole without them.
 * The table is unlogged, so no publication covers it and no subscriber needs it. The view reads
 * {@code pgchute.loads} through a function: as its dependent, it would keep {@code pg_restore
 * --clean} from replacing that table with the one in an older dump.
 */
final class ProgressSchema {
  private static final String BEGIN =
      "set transaction isolation level read committed; set local lock_timeout = 100;"
          + (" select pg_catalog.pg_advisory_xact_lock(" + LedgerSchema.CREATION_LOCK + ")");

  // Who may read the history may see progress, and who may record a load may report on it. Row
  // security may hide loads from a reader, and the view could not do the same.
  private static final String LIKE_RIGHTS =
      """
      select distinct pg_catalog.format('grant %s to %s;', gets,
               case grantee when 0 then 'public' else grantee::regrole::text end)
      from pg_catalog.pg_class c,
           pg_catalog.aclexplode(coalesce(relacl, pg_catalog.acldefault('r', relowner)))
      join (values ('SELECT', 'select on pgchute.progress'),
                   ('INSERT', 'select, insert, update, delete on pgchute.progress_reports'))
           rights (privilege_type, gets) using (privilege_type)
      where c.oid = 'pgchute.loads'::regclass and not relrowsecurity
      """;

  private ProgressSchema() {}

  static String script() {
    return LedgerSchema.resource("progress.sql");
  }

  /** Gives up quietly, and the next load tries again. The connection is in autocommit mode. */
  static void add(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    try {
      Sql.execute(connection, BEGIN);
      if (Sql.test(connection, "select pg_catalog.to_regclass('pgchute.progress') is null")) {
        Sql.execute(connection, script() + Sql.text(connection, LIKE_RIGHTS));
      }
      connection.commit();
    } catch (SQLException e) {
      if (connection.isClosed()) {
        throw e;
      }
      connection.rollback();
    }
    connection.setAutoCommit(true);
  }
}

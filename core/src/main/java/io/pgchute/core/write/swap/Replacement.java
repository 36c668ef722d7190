package io.pgchute.core.write.swap;

import io.pgchute.core.db.Sql;
import io.pgchute.core.write.partition.Partition;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A leaf and the table that is to take its place.
 *
 * @param bounds the condition that its rows meet. As a CHECK, it spares ATTACH a scan
 * @param check the name of that CHECK
 */
record Replacement(Partition leaf, Twin twin, String bounds, String check) {
  void create(Connection connection) throws SQLException {
    twin.create(connection);
    Sql.execute(
        connection,
        ("alter table " + twin.table().name().sql() + " add constraint " + Sql.quote(check))
            + (" check (" + bounds + ")"));
  }

  /** For when the new table has the leaf's name. */
  void attach(Connection connection) throws SQLException {
    String name = leaf.relation().name().sql();
    Sql.execute(
        connection,
        ("alter table " + leaf.parent().name().sql() + " attach partition " + name)
            + (" " + leaf.bound() + "; alter table " + name)
            + (" drop constraint " + Sql.quote(check)));
  }
}

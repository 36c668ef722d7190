package io.pgchute.core.write.swap;

import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Gives a new table or sequence exactly the privileges of an old one. */
final class Grants {
  private static final String HELD =
      """
      select a.col, case g.grantee when 0 then 'public' else g.grantee::regrole::text end,
             g.privilege_type, g.is_grantable, g.grantee = c.relowner, g.grantor = c.relowner
      from pg_catalog.pg_class c,
           lateral (select '', coalesce(c.relacl, pg_catalog.acldefault(
                                 case c.relkind when 'S' then 's' else 'r' end::"char", c.relowner))
                    union all
                    select pg_catalog.format('(%I)', attname), attacl from pg_catalog.pg_attribute
                    where attrelid = c.oid and not attisdropped) a (col, acl),
           pg_catalog.aclexplode(a.acl) with ordinality g
      where c.oid = pg_catalog.regclassin(pg_catalog.textout(?)) order by a.col <> '', a.col, g.ordinality
      """;

  /** The column is empty, or a name in parentheses. */
  private record Grant(
      String column,
      String grantee,
      String privilege,
      boolean grantable,
      boolean toOwner,
      boolean byOwner) {}

  private Grants() {}

  /** Takes back what default privileges gave, so that nobody reads a table that is being filled. */
  static void withdraw(Connection connection, TableName table) throws SQLException {
    List<Grant> held = read(connection, table.sql());
    revoke(connection, "table " + table.sql(), held.stream().filter(it -> !it.toOwner()).toList());
  }

  /**
   * Grants take no lock, so they are read as late as can be.
   *
   * @param kind {@code table} or {@code sequence}
   */
  static void copy(Connection connection, String kind, long from, TableName to)
      throws SQLException {
    String object = kind + " " + to.sql();
    List<Grant> wanted = read(connection, Long.toString(from));
    List<Grant> held = read(connection, to.sql());
    if (held.equals(wanted)) {
      return;
    }
    revoke(connection, object, held);
    StringJoiner statements = new StringJoiner("; ");
    for (Grant grant : wanted) {
      statements.add(
          ("grant " + grant.privilege() + grant.column() + " on " + object)
              + (" to " + grant.grantee() + (grant.grantable() ? " with grant option" : "")));
    }
    Sql.execute(connection, statements.toString());
    // A role that holds a grant option itself grants in its own name, and not in the owner's.
    if (!Set.copyOf(read(connection, to.sql())).equals(Set.copyOf(wanted))) {
      throw new Attachments.Obstacle("this role cannot repeat its grants exactly", "replace")
          .refusal(to);
    }
  }

  private static void revoke(Connection connection, String object, List<Grant> grants)
      throws SQLException {
    if (!grants.isEmpty()) {
      String roles =
          grants.stream().map(Grant::grantee).distinct().collect(Collectors.joining(", "));
      Sql.execute(connection, "revoke all on " + object + " from " + roles);
    }
  }

  /** The relation is a name or an OID. */
  private static List<Grant> read(Connection connection, String relation) throws SQLException {
    Sql.Row<Grant> reader =
        row ->
            new Grant(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getBoolean(4),
                row.getBoolean(5),
                row.getBoolean(6));
    return Sql.list(connection, HELD, reader, relation);
  }
}

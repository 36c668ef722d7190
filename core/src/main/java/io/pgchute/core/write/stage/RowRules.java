package io.pgchute.core.write.stage;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Sql;
import io.pgchute.core.result.Text;
import io.pgchute.core.write.partition.Coverage;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The constraints that judge a row by itself, in the order in which the server applies them. */
final class RowRules {
  private static final String LEAVES =
      Catalog.TREE
          + """
          select coalesce(pg_catalog.pg_get_partition_constraintdef(c.oid), 'true')
          from tree join pg_catalog.pg_class c using (oid) where c.relkind <> 'p' order by c.oid
          """;

  private static final String KEY_COLUMN =
      Catalog.TREE
          + """
          select case when pg_catalog.count(distinct coalesce(a.attname, '')) = 1
                      then pg_catalog.min(a.attname::text) end
          from tree join pg_catalog.pg_partitioned_table p on p.partrelid = tree.oid
          cross join pg_catalog.unnest(p.partattrs::int2[]) k
          left join pg_catalog.pg_attribute a on a.attrelid = tree.oid and a.attnum = k
          """;

  private static final String NOT_NULL =
      Catalog.TREE
          + """
          select a.attname, t.relname, %s
          from tree join pg_catalog.pg_class t using (oid)
          join pg_catalog.pg_attribute a on a.attrelid = t.oid
          where a.attnum > 0 and a.attnotnull and not a.attisdropped
            and not exists (select from pg_catalog.pg_attribute p
                            where p.attrelid = tree.parent and p.attname = a.attname
                              and p.attnotnull)
          order by t.oid, a.attnum
          """
              .formatted(TableFacts.SCOPE);

  // Only PostgreSQL 18 has conenforced.
  private static final String CHECKS =
      Catalog.TREE
          + """
          select c.conname, t.relname, %s, pg_catalog.pg_get_expr(c.conbin, c.conrelid),
                 (select attname from pg_catalog.pg_attribute
                  where attrelid = t.oid and array[attnum] = c.conkey), %s
          from tree join pg_catalog.pg_class t using (oid)
          join pg_catalog.pg_constraint c on c.conrelid = t.oid
          where c.contype = 'c' and (tree.parent = 0 or c.coninhcount = 0)
            and coalesce((pg_catalog.to_jsonb(c) ->> 'conenforced')::boolean, true)
          order by c.conname, t.oid
          """
              .formatted(TableFacts.SCOPE, TableFacts.isVolatile("c.conbin"));

  private RowRules() {}

  /** No rule if every row has a place. */
  static List<Rule> partition(Connection connection, TableFacts table) throws SQLException {
    long oid = table.relation().oid();
    Optional<String> joined =
        table.kind() == 'p' ? Coverage.of(connection, table.relation()) : Optional.empty();
    List<String> leaves =
        joined.isPresent()
            ? List.of(joined.get())
            : Sql.list(connection, LEAVES, row -> row.getString(1), oid);
    if (leaves.contains("true")) {
      return List.of();
    }
    // An OR of thousands of terms would be as deep a recursion for the parser, and CASE is flat.
    String broken =
        leaves.isEmpty()
            ? "true"
            : "case "
                + Server.joined(leaves, " ", leaf -> "when " + leaf + " then false")
                + " else true end";
    String column =
        Sql.first(connection, KEY_COLUMN, row -> Optional.ofNullable(row.getString(1)), oid)
            .orElseThrow()
            .orElse(null);
    String name = "relation \"" + table.relation().name().name() + "\"";
    String reason =
        table.kind() == 'p'
            ? "no partition of " + name + " found for row"
            : "new row for " + name + " violates partition constraint";
    String worded =
        column == null
            ? Sql.literal(reason)
            : Sql.literal(reason + ": ") + " || " + Rule.key(column, List.of(Sql.quote(column)));
    return List.of(new Rule("the partition bounds", broken, column, worded));
  }

  /** A column that is not known gets its value from a sequence or the like, which gives no NULL. */
  static List<Rule> notNull(Connection connection, TableFacts table, Rows rows)
      throws SQLException {
    Set<String> known = rows.known().stream().map(Field::name).collect(Collectors.toSet());
    Sql.Row<Rule> reader =
        row -> {
          String column = row.getString(1);
          String reason =
              "null value in column \"%s\" of relation \"%s\" violates not-null constraint"
                  .formatted(column, row.getString(2));
          // IS NULL would also hold for a composite whose fields are all NULL.
          String broken = "pg_catalog.num_nulls(" + Sql.quote(column) + ") = 1";
          return new Rule(
              "NOT NULL on " + Text.quoted(column),
              within(row.getString(3), broken),
              column,
              Sql.literal(reason));
        };
    return Sql.list(connection, NOT_NULL, reader, table.relation().oid()).stream()
        .filter(rule -> known.contains(rule.column()))
        .toList();
  }

  /** A volatile check may see the rows before its own, so a load leaves it to the server. */
  static List<Rule> checks(Connection connection, TableFacts table, boolean withVolatile)
      throws SQLException {
    Sql.Row<Optional<Rule>> reader =
        row -> {
          String reason =
              "new row for relation \"%s\" violates check constraint \"%s\""
                  .formatted(row.getString(2), row.getString(1));
          String broken = within(row.getString(3), "not (" + row.getString(4) + ")");
          Rule rule =
              new Rule(
                  Text.quoted(row.getString(1)), broken, row.getString(5), Sql.literal(reason));
          return row.getBoolean(6) && !withVolatile ? Optional.empty() : Optional.of(rule);
        };
    return Sql.list(connection, CHECKS, reader, table.relation().oid()).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** A rule that no row breaks, and that fails on the rows for which the values cannot be had. */
  static Rule evaluating(String name, String scope, List<String> values) {
    String never = "pg_catalog.num_nulls(" + String.join(", ", values) + ") < 0";
    return new Rule(name, within(scope, never), null, "''");
  }

  /** Unlike AND, this never evaluates the condition for a row outside the scope. */
  static String within(String scope, String condition) {
    return scope.equals("true") ? condition : "case when " + scope + " then " + condition + " end";
  }
}

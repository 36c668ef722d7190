package io.pgchute.core.write.stage;

import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A type, and the looser one that holds its values in a stage, so that COPY does not stop at a
 * value that a domain refuses.
 *
 * @param declared the type itself, with its length or precision
 * @param loose the same without the domains
 * @param bare the loose type with no length, to which a cast cuts nothing off
 * @param category as in {@code pg_type.typcategory}
 */
record StagedType(String declared, String loose, String bare, char category, List<Demand> demands) {
  private static final String TYPE =
      """
      select pg_catalog.format_type(t.oid, ?), pg_catalog.format_type(t.oid, -1), t.typcategory,
             t.typbasetype, t.typtypmod, t.typnotnull, t.typname,
             (select e.oid from pg_catalog.pg_type e where e.typarray = t.oid and e.typtype = 'd'),
             nullif(t.typcollation, 0)::pg_catalog.regcollation
      from pg_catalog.pg_type t where t.oid = ?::oid
      """;

  private static final String CHECKS =
      """
      select conname, pg_catalog.pg_get_expr(conbin, 0) from pg_catalog.pg_constraint
      where contypid = ?::oid and contype = 'c' order by conname
      """;

  /**
   * A domain's constraint.
   *
   * @param source the values to check, given the column
   * @param broken a condition on {@code value}
   */
  record Demand(String name, UnaryOperator<String> source, String broken, String reason) {
    Rule on(String value, String column) {
      String test =
          "exists (select from (select "
              + source.apply(value)
              + " as value) v where "
              + broken
              + ")";
      return new Rule(name, test, column, Sql.literal(reason));
    }
  }

  private record Entry(
      String declared,
      String bare,
      char category,
      long base,
      int baseTypmod,
      boolean notNull,
      String name,
      long elementDomain,
      @Nullable String collation) {}

  static StagedType read(Connection connection, long oid, int typmod) throws SQLException {
    Sql.Row<Entry> reader =
        row ->
            new Entry(
                row.getString(1),
                row.getString(2),
                row.getString(3).charAt(0),
                row.getLong(4),
                row.getInt(5),
                row.getBoolean(6),
                row.getString(7),
                row.getLong(8),
                row.getString(9));
    Entry type = Sql.first(connection, TYPE, reader, typmod, oid).orElseThrow();
    if (type.base() != 0) {
      StagedType base = read(connection, type.base(), type.baseTypmod());
      List<Demand> all = new ArrayList<>(base.demands());
      all.addAll(demandsOf(connection, oid, type));
      return new StagedType(type.declared(), base.loose(), base.bare(), base.category(), all);
    }
    StagedType element =
        type.elementDomain() == 0 ? null : read(connection, type.elementDomain(), -1);
    // There is no array of arrays, so an array of a domain over arrays stays what it is.
    if (element == null || element.category() == 'A') {
      return new StagedType(
          type.declared(), type.declared(), type.bare(), type.category(), List.of());
    }
    List<Demand> ofElements = element.demands().stream().map(StagedType::ofElements).toList();
    return new StagedType(
        type.declared(), element.loose() + "[]", element.bare() + "[]", 'A', ofElements);
  }

  private static Demand ofElements(Demand demand) {
    UnaryOperator<String> each = value -> demand.source().apply("pg_catalog.unnest(" + value + ")");
    return new Demand(demand.name(), each, demand.broken(), demand.reason());
  }

  private static List<Demand> demandsOf(Connection connection, long oid, Entry type)
      throws SQLException {
    UnaryOperator<String> source = value -> Field.collated(value, type.collation());
    String domain = "domain " + type.name();
    List<Demand> demands = new ArrayList<>();
    if (type.notNull()) {
      String reason = domain + " does not allow null values";
      demands.add(new Demand(domain, source, "pg_catalog.num_nulls(value) = 1", reason));
    }
    Sql.Row<Demand> check =
        row ->
            new Demand(
                domain,
                source,
                "not (" + row.getString(2) + ")",
                "value for " + domain + " violates check constraint \"" + row.getString(1) + "\"");
    demands.addAll(Sql.list(connection, CHECKS, check, oid));
    return demands;
  }
}

package io.pgchute.core.write.stage;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** An operator from the catalog, with the types that make its name mean that very operator. */
record Comparison(String operator, String leftCast, String rightCast) {
  /** Selects the three parts for the operator {@code o}. */
  static final String COLUMNS =
      """
      pg_catalog.format('operator(%%s.%%s)', o.oprnamespace::pg_catalog.regnamespace, o.oprname),
      %s, %s"""
          .formatted(cast("o.oprleft"), cast("o.oprright"));

  private static String cast(String type) {
    return """
        (select case y.typtype when 'p' then '' else '::' || pg_catalog.format_type(y.oid, -1) end
         from pg_catalog.pg_type y where y.oid = %s)"""
        .formatted(type);
  }

  static Comparison read(ResultSet row, int first) throws SQLException {
    return new Comparison(row.getString(first), row.getString(first + 1), row.getString(first + 2));
  }

  String of(String left, String right, @Nullable String collation) {
    return "(%s%s %s %s)"
        .formatted(left, leftCast, operator, Field.collated(right + rightCast, collation));
  }
}

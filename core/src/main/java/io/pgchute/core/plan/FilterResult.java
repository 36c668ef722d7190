package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.result.Text;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a filter returns, and which column each field of that goes to. */
record FilterResult(TableName function, Filter.Shape shape, List<Part> parts) {
  record Part(String name, char category) {}

  private static final String KIND =
      """
      select t.typrelid, t.oid = 'pg_catalog.record'::pg_catalog.regtype
      from pg_catalog.pg_proc p join pg_catalog.pg_type t on t.oid = p.prorettype
      where p.oid = ?::oid
      """;

  private static final String ATTRIBUTES =
      """
      select attname, typcategory
      from pg_catalog.pg_attribute join pg_catalog.pg_type t on t.oid = atttypid
      where attrelid = ?::oid and attnum > 0 and not attisdropped order by attnum
      """;

  // The server numbers the OUT parameters that have no name in this way.
  private static final String OUTPUTS =
      """
      select coalesce(nullif(a.name, ''), 'column' || pg_catalog.row_number() over (order by a.place)),
             t.typcategory
      from pg_catalog.pg_proc p,
           unnest(p.proallargtypes, p.proargmodes, p.proargnames)
             with ordinality a(type, mode, name, place)
      join pg_catalog.pg_type t on t.oid = a.type
      where p.oid = ?::oid and a.mode in ('o', 'b', 't') order by a.place
      """;

  static FilterResult read(Connection connection, long oid, TableName name) throws SQLException {
    record Kind(long composite, boolean isRecord) {}

    Sql.Row<Part> part = row -> new Part(row.getString(1), row.getString(2).charAt(0));
    Kind kind =
        Sql.first(connection, KIND, row -> new Kind(row.getLong(1), row.getBoolean(2)), oid)
            .orElseThrow();
    if (kind.composite() != 0) {
      return new FilterResult(
          name, Filter.Shape.FIELDS, Sql.list(connection, ATTRIBUTES, part, kind.composite()));
    }
    List<Part> outputs = Sql.list(connection, OUTPUTS, part, oid);
    if (outputs.isEmpty() && !kind.isRecord()) {
      throw Filter.unfit(
          name, "returns no row. Have it return the table's type, or use OUT parameters.");
    }
    Filter.Shape ofRecord = outputs.isEmpty() ? Filter.Shape.RECORD : Filter.Shape.FIELDS;
    return new FilterResult(name, kind.isRecord() ? ofRecord : Filter.Shape.VALUE, outputs);
  }

  /** By name if any field names a column, else by position. Generated columns take nothing. */
  List<Filter.Result> into(Target table) {
    List<Column> writable = table.columns().stream().filter(c -> !c.generated()).toList();
    if (shape == Filter.Shape.RECORD) {
      return writable.stream().map(c -> new Filter.Result(c.name(), 'C', c.name())).toList();
    }
    ColumnFinder finder = new ColumnFinder(table);
    boolean byName = parts.stream().anyMatch(part -> finder.knows(part.name()));
    List<Column> inOrder = parts.size() == writable.size() ? writable : table.columns();
    if (!byName && parts.size() != inOrder.size()) {
      throw Filter.unfit(
          function,
          "returns " + parts.size() + " fields that name no column, and " + finder.listing() + ".");
    }
    Map<Column, Filter.Result> results = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      Column column =
          byName ? finder.require(part.name(), "The result of " + function) : inOrder.get(i);
      Filter.Result result = new Filter.Result(part.name(), part.category(), column.name());
      if (!column.generated() && results.put(column, result) != null) {
        throw Filter.unfit(function, "returns two fields for " + Text.quoted(column.name()) + ".");
      }
    }
    if (results.isEmpty()) {
      throw Filter.unfit(function, "returns no field that " + table.table() + " can store.");
    }
    return List.copyOf(results.values());
  }
}

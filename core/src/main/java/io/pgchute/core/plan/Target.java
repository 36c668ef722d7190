package io.pgchute.core.plan;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Column;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.Encoders;
import io.pgchute.core.encode.FieldEncoder;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.spec.LoadSpec;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** All that planning needs from the database, read once per load so that planning is pure. */
public record Target(
    TableName table,
    List<Column> columns,
    ValueRules rules,
    Map<String, Supplier<FieldEncoder>> encoders) {

  public static Target read(Connection connection, Relation table, LoadSpec spec)
      throws SQLException {
    ValueRules rules = ValueRules.read(connection, spec);
    List<Column> columns = Catalog.columns(connection, table);
    Map<String, Supplier<FieldEncoder>> encoders = new HashMap<>();
    for (Column column : columns) {
      encoders.put(column.name(), Encoders.forColumn(connection, column.type(), rules));
    }
    return new Target(table.name(), columns, rules, encoders);
  }

  public FieldEncoder newEncoder(Column column) {
    return Objects.requireNonNull(encoders.get(column.name())).get();
  }
}

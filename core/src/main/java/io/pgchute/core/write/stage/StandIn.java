package io.pgchute.core.write.stage;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** An empty temporary table with the target's known columns, and copies of its indexes. */
record StandIn(String name, Rows rows, List<Key> keys) {
  /** Leaves out a key that it cannot copy. An error names an index as it would in the target. */
  static StandIn create(Server server, String table, Rows rows, List<Key> wanted, boolean sameNames)
      throws SQLException {
    String name = "pg_temp." + table;
    StringBuilder columns = new StringBuilder(Stage.PLACE + " bigint");
    for (Field field : rows.known()) {
      if (field.kind() != Field.Kind.VIRTUAL) {
        columns.append(", ").append(field.quoted()).append(' ');
        columns.append(Field.collated(field.type().declared(), field.collation()));
      }
      if (field.kind() == Field.Kind.STORED) {
        columns.append(" generated always as (").append(field.expression()).append(") stored");
      }
    }
    server.execute("create table " + name + " (" + columns + ") on commit drop");
    List<Key> keys = new ArrayList<>();
    for (Key key : wanted) {
      if ((sameNames && server.tries(key.createOn(name, key.name())))
          || server.tries(key.createOn(name, table + "_" + keys.size()))) {
        keys.add(key);
      }
    }
    return new StandIn(name, rows, keys);
  }

  /** The statement that inserts the rows for which the condition holds. */
  String insert(String condition) {
    List<Field> given = rows.known().stream().filter(f -> f.kind() == Field.Kind.GIVEN).toList();
    String columns = Stage.PLACE + Server.joined(given, "", field -> ", " + field.quoted());
    return "insert into %1$s (%2$s) select %2$s from %3$s where %4$s"
        .formatted(name, columns, rows.from(), condition);
  }
}

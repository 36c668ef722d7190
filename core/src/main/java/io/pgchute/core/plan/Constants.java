package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns that {@code --set} fills, each with the same text in every row. */
final class Constants {
  private Constants() {}

  /** In the order given, with {@code {file}} still to be filled in. */
  static Map<Column, String> of(Target target, LoadSpec spec) {
    ColumnFinder finder = new ColumnFinder(target);
    Map<Column, String> constants = new LinkedHashMap<>();
    for (String given : spec.all(Option.SET)) {
      Map.Entry<String, String> pair = Values.assignment(given);
      Column column = finder.require(pair.getKey(), "--set");
      if (column.generated()) {
        throw wrong(column, ", which the server computes.");
      }
      if (constants.put(column, pair.getValue()) != null) {
        throw wrong(column, " twice.");
      }
    }
    return constants;
  }

  /** Refuses to replace the file's own values, since they would be lost. */
  static void checkApart(Set<Column> constant, List<Field> fields) {
    for (Column column : constant) {
      if (fields.contains(new Field.Stored(column))) {
        throw wrong(column, ", which the file has too. Drop that field with - in --columns.");
      }
    }
  }

  private static LoadException wrong(Column column, String why) {
    return new LoadException(
        ErrorCode.BAD_MAPPING, "--set names " + Text.quoted(column.name()) + why);
  }
}

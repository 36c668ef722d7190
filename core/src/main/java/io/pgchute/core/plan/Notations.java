package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.encode.Notation;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns whose fields {@code --date-format} or {@code --decimal-comma} describes. */
final class Notations {
  private Notations() {}

  static Map<Column, Notation> of(Target target, LoadSpec spec, List<Field> fields) {
    Map<Column, Notation> notations = new HashMap<>();
    for (Field field : fields) {
      if (field instanceof Field.Stored stored && spec.isOn(Option.DECIMAL_COMMA)) {
        Column column = stored.column();
        try {
          Notation.decimalComma(column.type()).ifPresent(comma -> notations.put(column, comma));
        } catch (IllegalArgumentException e) {
          throw wrong(ErrorCode.USAGE, "--decimal-comma", column, e.getMessage());
        }
      }
    }
    ColumnFinder finder = new ColumnFinder(target);
    for (String given : spec.all(Option.DATE_FORMAT)) {
      Map.Entry<String, String> pair = Values.assignment(given);
      Column column = finder.require(pair.getKey(), "--date-format");
      String option = "--date-format " + Text.quoted(pair.getValue());
      if (!fields.contains(new Field.Stored(column))) {
        throw wrong(ErrorCode.BAD_MAPPING, option, column, "no field of the file goes into it");
      }
      try {
        if (notations.put(column, Notation.datePattern(column.type(), pair.getValue())) != null) {
          throw wrong(ErrorCode.USAGE, option, column, "it has a pattern already");
        }
      } catch (IllegalArgumentException e) {
        throw wrong(ErrorCode.USAGE, option, column, e.getMessage());
      }
    }
    return notations;
  }

  private static LoadException wrong(
      ErrorCode code, String option, Column column, @Nullable String why) {
    return new LoadException(
        code,
        option + " cannot be used for column " + Text.quoted(column.name()) + ": " + why + ".");
  }
}

package io.pgchute.core.encode;

import java.time.YearMonth;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.core.Oid;

/**
 * The commonest bad values, which no server takes: a word for a number, and a day that its month
 * lacks. Asking about them would hold up a parser in every chunk of a dirty file. The words are the
 * server's own, so a reason does not depend on who found it.
 */
final class Hopeless {
  private static final Map<Integer, String> NUMBERS =
      Map.of(
          Oid.INT2, "smallint",
          Oid.INT4, "integer",
          Oid.INT8, "bigint",
          Oid.FLOAT4, "real",
          Oid.FLOAT8, "double precision",
          Oid.NUMERIC, "numeric");
  private static final Pattern WORD = Pattern.compile("(?i)(?!nan|inf)[a-z#?$][ -~]*");
  private static final Pattern LATE_DAY =
      Pattern.compile("([1-9]\\d{3})-(0[1-9]|1[0-2])-(29|3[01])");

  private Hopeless() {}

  static Optional<Refusal> refusal(ColumnType type, String text) {
    String number = NUMBERS.get(type.oid());
    if (number != null && WORD.matcher(text).matches()) {
      return said("22P02", "invalid input syntax for type " + number, text);
    }
    if (ColumnType.isDated(type.baseOid()) && isNoDay(text)) {
      return said("22008", "date/time field value out of range", text);
    }
    return Optional.empty();
  }

  private static boolean isNoDay(String text) {
    Matcher date = LATE_DAY.matcher(text);
    return date.matches()
        && !YearMonth.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)))
            .isValidDay(Integer.parseInt(date.group(3)));
  }

  private static Optional<Refusal> said(String state, String what, String text) {
    return Optional.of(new Refusal(state, what + ": \"" + text + "\"", "", ""));
  }
}

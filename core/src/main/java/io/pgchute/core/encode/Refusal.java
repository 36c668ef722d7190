package io.pgchute.core.encode;

import io.pgchute.core.result.Text;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.core.Oid;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells the server's refusal of a value from other failures, and words it for people. */
final class Refusal {
  private static final int MAX_VALUE = 80;
  private static final int MAX_SENTENCE = 240;

  private static final Set<Integer> NUMBERS =
      Set.of(Oid.INT2, Oid.INT4, Oid.INT8, Oid.FLOAT4, Oid.FLOAT8, Oid.NUMERIC);
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[+-]?(\\d*|\\d{1,3}([. '\\h]\\d{3})+),\\d+([eE][+-]?\\d+)?");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([,.'\\h])(\\d{2,3}\\1)*\\d{3}((?!\\1)[.,]\\d+)?");

  private static final Pattern NO_VALUE = Pattern.compile("(?i)null|nil|none|#?n/?a|\\\\N|-|\\?");

  private Refusal() {}

  /**
   * Input functions raise more than data exceptions: tsquery raises syntax errors, arrays and json
   * reach limits, domains run checks, and extensions often give no code at all.
   */
  static boolean mayBeAboutValue(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return !state.equals("42501")
        && Stream.of("22", "23", "42", "54", "0A", "2F", "38", "P0", "XX000")
            .anyMatch(state::startsWith);
  }

  static String message(SQLException e, ColumnType type, String text) {
    ServerErrorMessage error = e instanceof PSQLException p ? p.getServerErrorMessage() : null;
    String message =
        sentence(String.valueOf(error == null ? e.getMessage() : error.getMessage()), text);
    String detail = error == null ? null : error.getDetail();
    if (detail != null) {
      message += " " + sentence(detail, text);
    }
    // The server gives a hint with this code only for a month or a day that no date has.
    if (error != null && error.getHint() != null && "22008".equals(e.getSQLState())) {
      message += " If its numbers are in another order, name that with --date-order.";
    }
    if (NO_VALUE.matcher(text).matches()) {
      return message + " If it stands for no value, add --null '" + text + "' --null ''.";
    }
    return NUMBERS.contains(type.oid()) ? message + numberHint(text.strip()) : message;
  }

  private static String sentence(String words, String text) {
    String brief = words.replace(text, Text.shortened(text, MAX_VALUE));
    String sentence = Text.printable(Text.shortened(brief, MAX_SENTENCE));
    return sentence.endsWith(".") ? sentence : sentence + ".";
  }

  private static String numberHint(String text) {
    if (text.length() > MAX_VALUE) {
      return "";
    }
    boolean comma = DECIMAL_COMMA.matcher(text).matches();
    // One point with three digits after it is an ordinary fraction.
    boolean grouped = GROUPED.matcher(text).matches() && !text.matches("[+-]?\\d+\\.\\d+");
    if (comma && grouped) {
      return " It seems to have a decimal comma or thousands separators; write it like 1234.5.";
    }
    if (comma) {
      return " It seems to have a decimal comma; write it with a point.";
    }
    return grouped ? " It seems to have thousands separators; write it without them." : "";
  }
}

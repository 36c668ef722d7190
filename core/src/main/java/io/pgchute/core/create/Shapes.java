package io.pgchute.core.create;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.time.Month;
import java.time.Year;

/**
 * Tells a value's shape. It takes far fewer spellings than the server, which would drop a leading
 * zero or a time of day without a word. It checks every value of a created table, so it allocates
 * nothing, and threads may share it.
 */
final class Shapes {
  private static final int MAX_AMOUNT_DIGITS = 15;
  private static final int MAX_BIGINT_DIGITS = 18;
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_EXPONENT_DIGITS = 3;
  private static final int MAX_OFFSET_HOURS = 15;
  private static final int FRACTION_DIGITS = 6;
  private static final int YEAR_DIGITS = 4;
  private static final int NONE = -1;

  private final byte point;
  private final String dateOrder;

  Shapes(LoadSpec spec) {
    this.point = (byte) (spec.isOn(Option.DECIMAL_COMMA) ? ',' : '.');
    this.dateOrder = spec.find(Option.DATE_ORDER).orElse("");
  }

  Shape of(byte[] in, int start, int end) {
    if (start == end || end - start > MAX_LENGTH) {
      return Shape.TEXT;
    }
    if (in[start] > '9') {
      boolean truth = isWord("true", in, start, end) || isWord("false", in, start, end);
      return truth ? Shape.BOOLEAN : Shape.TEXT;
    }
    Shape number = number(in, start, end);
    return number == Shape.TEXT ? dated(in, start, end) : number;
  }

  /**
   * Of a value as JSON spells it. A string is never a number, but JSON has no other way for dates.
   */
  Shape ofJson(byte[] in, int start, int end) {
    if (in[start] == '{' || in[start] == '[') {
      return Shape.NESTED;
    }
    return in[start] == '"' ? dated(in, start + 1, end - 1) : of(in, start, end);
  }

  private Shape number(byte[] in, int start, int end) {
    int first = in[start] == '-' ? start + 1 : start;
    int whole = digits(in, first, end);
    if (whole == first || (in[first] == '0' && whole > first + 1)) {
      return Shape.TEXT;
    }
    int stop = whole < end && in[whole] == point ? digits(in, whole + 1, end) : whole;
    // No number type but the floats keeps the sign of a zero.
    if (stop == whole + 1 || (first > start && isZero(in, first, stop))) {
      return Shape.TEXT;
    }
    if (whole < end) {
      return stop == end || isExponent(in, stop, end, stop > whole) ? Shape.DECIMAL : Shape.TEXT;
    }
    if (whole - first > MAX_BIGINT_DIGITS) {
      return Shape.HUGE_WHOLE;
    }
    return whole - first > MAX_AMOUNT_DIGITS ? Shape.LONG_WHOLE : Shape.WHOLE;
  }

  /** As programs write them, in {@code 1.5E7} or {@code 1e-05}; {@code 12E45} may be a code. */
  private static boolean isExponent(byte[] in, int at, int end, boolean afterFraction) {
    boolean signed = at + 1 < end && (in[at + 1] == '-' || in[at + 1] == '+');
    int first = at + (signed ? 2 : 1);
    return (afterFraction ? in[at] == 'e' || in[at] == 'E' : in[at] == 'e' && signed)
        && first < end
        && end - first <= MAX_EXPONENT_DIGITS
        && digits(in, first, end) == end;
  }

  private Shape dated(byte[] in, int start, int end) {
    int date = date(in, start, end);
    if (date == end) {
      return Shape.DATE;
    }
    int time =
        date != NONE && (in[date] == ' ' || in[date] == 'T') ? time(in, date + 1, end) : NONE;
    if (time == end) {
      return Shape.TIMESTAMP;
    }
    return time != NONE && isOffset(in, time, end) ? Shape.TIMESTAMP_WITH_OFFSET : Shape.TEXT;
  }

  /** The end of an ISO date, or of one in the order that the user named, with its whole year. */
  private int date(byte[] in, int start, int end) {
    int first = digits(in, start, end);
    byte separator = first < end ? in[first] : 0;
    int second = digits(in, first + 1, end);
    if ((separator != '-' && separator != '/' && separator != '.')
        || second >= end
        || in[second] != separator) {
      return NONE;
    }
    int third = digits(in, second + 1, end);
    int middle = small(in, first + 1, second);
    boolean valid;
    if (first - start == YEAR_DIGITS) {
      boolean iso = separator == '-' && third - start == "yyyy-mm-dd".length();
      int day = small(in, second + 1, third);
      valid = (iso || dateOrder.equals("ymd")) && isDay(value(in, start, first), middle, day);
    } else {
      int year = third - second - 1 == YEAR_DIGITS ? value(in, second + 1, third) : NONE;
      int leading = small(in, start, first);
      valid =
          dateOrder.equals("dmy")
              ? isDay(year, middle, leading)
              : dateOrder.equals("mdy") && isDay(year, leading, middle);
    }
    return valid ? third : NONE;
  }

  /** The end of a time of day that the server neither rounds nor carries into the next day. */
  private static int time(byte[] in, int start, int end) {
    int hours = digits(in, start, end);
    int hour = small(in, start, hours);
    if (hour == NONE || hour > 23 || !isSixtieth(in, hours, end)) {
      return NONE;
    }
    int minutes = hours + ":mm".length();
    if (!isSixtieth(in, minutes, end)) {
      return minutes;
    }
    int seconds = minutes + ":ss".length();
    if (seconds == end || in[seconds] != '.') {
      return seconds;
    }
    int stop = digits(in, seconds + 1, end);
    boolean exact = isZero(in, seconds + 1 + FRACTION_DIGITS, stop);
    return stop > seconds + 1 && stop - seconds <= 10 && exact ? stop : NONE;
  }

  private static boolean isOffset(byte[] in, int from, int end) {
    int at = in[from] == ' ' ? from + 1 : from;
    int length = end - at;
    if (length < "+hh".length() || (in[at] != '+' && in[at] != '-')) {
      return length == 1 && in[at] == 'Z';
    }
    int hours = at + "+hh".length();
    boolean minutes =
        length == "+hhmm".length()
            ? isPair(in, hours, end, 59)
            : length == "+hh:mm".length() && isSixtieth(in, hours, end);
    return isPair(in, at + 1, end, MAX_OFFSET_HOURS) && (hours == end || minutes);
  }

  private static boolean isDay(int year, int month, int day) {
    return year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  private static boolean isSixtieth(byte[] in, int colon, int end) {
    return colon < end && in[colon] == ':' && isPair(in, colon + 1, end, 59);
  }

  private static boolean isPair(byte[] in, int at, int end, int most) {
    return digits(in, at, end) >= at + 2 && value(in, at, at + 2) <= most;
  }

  private static boolean isZero(byte[] in, int start, int end) {
    for (int i = start; i < end; i++) {
      if (in[i] >= '1' && in[i] <= '9') {
        return false;
      }
    }
    return true;
  }

  private static boolean isWord(String word, byte[] in, int start, int end) {
    boolean same = end - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (in[start + i] | 0x20) == word.charAt(i);
    }
    return same;
  }

  /** The value of one or two digits. */
  private static int small(byte[] in, int start, int end) {
    return end - start == 1 || end - start == 2 ? value(in, start, end) : NONE;
  }

  private static int value(byte[] in, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      value = value * 10 + in[i] - '0';
    }
    return value;
  }

  private static int digits(byte[] in, int start, int end) {
    int i = start;
    while (i < end && in[i] >= '0' && in[i] <= '9') {
      i++;
    }
    return i;
  }
}

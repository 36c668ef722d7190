package io.pgchute.core.encode;

/**
 * interval: whole amounts with units, largest first, and perhaps a clock ({@code 1 year 2 days
 * 03:04:05.6}), or ISO 8601 ({@code P1Y2DT3H}). The server cuts the value to the column's fields
 * and precision. A number with no unit is the server's, since the column's fields give it meaning.
 */
final class IntervalEncoder extends BaseEncoder {
  /** No sum of amounts this long overflows. */
  private static final int MAX_DIGITS = 8;

  /**
   * The fields of {@code interval minute to second}, where {@code 1:30} is not an hour and a half.
   */
  private static final int MINUTE_TO_SECOND = 1 << 11 | 1 << 12;

  private static final int BAD = -1;

  private enum Unit {
    YEAR('Y', 12, 0, 0, "year"),
    MONTH('M', 1, 0, 0, "month", "mon"),
    WEEK('W', 0, 7, 0, "week"),
    DAY('D', 0, 1, 0, "day"),
    HOUR('H', 0, 0, 3600, "hour"),
    MINUTE('M', 0, 0, 60, "minute", "min"),
    SECOND('S', 0, 0, 1, "second", "sec");

    private final char letter;
    private final int months;
    private final int days;
    private final int seconds;
    private final String name;
    private final String shortName;

    Unit(char letter, int months, int days, int seconds, String name) {
      this(letter, months, days, seconds, name, name);
    }

    Unit(char letter, int months, int days, int seconds, String name, String shortName) {
      this.letter = letter;
      this.months = months;
      this.days = days;
      this.seconds = seconds;
      this.name = name;
      this.shortName = shortName;
    }
  }

  private static final Unit[] UNITS = Unit.values();
  private static final int FIRST_OF_CLOCK = 4;

  private final boolean needsSeconds;

  private int months;
  private int days;
  private long micros;

  /** The largest unit that may still come. */
  private int nextUnit;

  // The number that was read last.
  private int sign;
  private int whole;
  private int fraction;
  private boolean hasFraction;

  IntervalEncoder(int typmod) {
    needsSeconds = typmod >> 16 == MINUTE_TO_SECOND;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    months = 0;
    days = 0;
    micros = 0;
    nextUnit = 0;
    if (start == end || !(in[start] == 'P' ? readIso(in, start + 1, end) : read(in, start, end))) {
      return false;
    }
    out.putInt(16);
    out.putLong(micros);
    out.putInt(days);
    out.putInt(months);
    return true;
  }

  private boolean read(byte[] in, int start, int end) {
    int p = start;
    while (true) {
      // Under IntervalStyle sql_standard, a leading minus would reach the amounts with no sign.
      if (p > start && in[start] == '-' && Bytes.skipSign(in, p, end) == p) {
        return false;
      }
      p = number(in, p, end);
      if (p == BAD || p == end) {
        return false;
      }
      if (in[p] == ':') {
        return clock(in, p, end);
      }
      p = in[p] == ' ' ? unitName(in, p + 1, end) : BAD;
      if (p == BAD || p == end || in[p] != ' ') {
        return p == end;
      }
      p++;
    }
  }

  private int unitName(byte[] in, int at, int end) {
    while (nextUnit < UNITS.length) {
      Unit unit = UNITS[nextUnit++];
      String name = Bytes.startsWithWord(in, at, end, unit.name) ? unit.name : unit.shortName;
      if (Bytes.startsWithWord(in, at, end, name)) {
        int p = at + name.length();
        return add(unit) ? p + (Bytes.startsWithWord(in, p, end, "s") ? 1 : 0) : BAD;
      }
    }
    return BAD;
  }

  /** Reads what follows the hours. */
  private boolean clock(byte[] in, int colon, int end) {
    int clockSign = sign;
    if (nextUnit > FIRST_OF_CLOCK || !add(Unit.HOUR)) {
      return false;
    }
    int p = sixtieths(in, colon, end, clockSign, Unit.MINUTE);
    if (p == BAD || p == end) {
      return p == end && !needsSeconds;
    }
    return sixtieths(in, p, end, clockSign, Unit.SECOND) == end;
  }

  private int sixtieths(byte[] in, int colon, int end, int clockSign, Unit unit) {
    if (in[colon] != ':' || Bytes.skipDigits(in, colon + 1, end) != colon + 3) {
      return BAD;
    }
    int p = number(in, colon + 1, end);
    sign = clockSign;
    return p != BAD && whole < 60 && add(unit) ? p : BAD;
  }

  private boolean readIso(byte[] in, int start, int end) {
    int unitsEnd = FIRST_OF_CLOCK;
    int p = start;
    do {
      if (p < end && in[p] == 'T' && unitsEnd == FIRST_OF_CLOCK) {
        nextUnit = FIRST_OF_CLOCK;
        unitsEnd = UNITS.length;
        p++;
      }
      p = p < end && in[p] != '+' ? number(in, p, end) : BAD;
      if (p == BAD || p == end) {
        return false;
      }
      while (nextUnit < unitsEnd && UNITS[nextUnit].letter != in[p]) {
        nextUnit++;
      }
      if (nextUnit == unitsEnd || !add(UNITS[nextUnit++])) {
        return false;
      }
    } while (++p < end);
    return true;
  }

  /** Returns the place after the number, or {@link #BAD}. */
  private int number(byte[] in, int at, int end) {
    int first = Bytes.skipSign(in, at, end);
    int point = Bytes.skipDigits(in, first, end);
    hasFraction = point < end && in[point] == '.';
    int stop = hasFraction ? Bytes.skipDigits(in, point + 1, end) : point;
    if (point == first || point - first > MAX_DIGITS || stop == point + 1 || stop > point + 7) {
      return BAD;
    }
    sign = in[at] == '-' ? -1 : 1;
    whole = (int) Bytes.number(in, first, point);
    fraction = 0;
    for (int p = point + 1; p < point + 7; p++) {
      fraction = fraction * 10 + (p < stop ? in[p] - '0' : 0);
    }
    return stop;
  }

  /** A fraction of a larger unit spills into the smaller ones, which is left to the server. */
  private boolean add(Unit unit) {
    months += sign * whole * unit.months;
    days += sign * whole * unit.days;
    micros += sign * (whole * TimeParser.MICROS_PER_SECOND * unit.seconds + fraction);
    return !hasFraction || unit == Unit.SECOND;
  }
}

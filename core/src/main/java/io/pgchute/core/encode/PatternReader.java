package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.encode.PatternPart.Kind;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Reads a field by a date pattern, strictly, and writes it as ISO 8601. Names are English, whatever
 * the JVM's locale. It allocates nothing, which {@code DateTimeFormatter} does for every value.
 */
final class PatternReader implements Notation.Rewriter {
  private static final String[] MONTHS = names(Month.values());
  private static final String[] WEEKDAYS = names(DayOfWeek.values());
  private static final String[] HALVES = {"am", "pm"};
  private static final int ABSENT = Integer.MIN_VALUE;
  private static final int BAD = -1;
  private static final int FRACTION_DIGITS = 9;

  /** Day 0, 1 January 2000, was a Saturday. */
  private static final int WEEKDAY_OF_EPOCH = 5;

  private final PatternPart[] parts;
  private final byte[][] literals;
  private final boolean dated;
  private final boolean utc;

  /** By {@link Kind}. A name counts from 1, a fraction is in nanoseconds, an offset in minutes. */
  private final int[] values = new int[Kind.values().length];

  PatternReader(List<PatternPart> parts, boolean dated, boolean utc) {
    this.parts = parts.toArray(PatternPart[]::new);
    this.literals = new byte[this.parts.length][];
    Arrays.setAll(literals, i -> this.parts[i].text().getBytes(UTF_8));
    this.dated = dated;
    this.utc = utc;
  }

  @Override
  public boolean rewrite(byte[] in, int start, int end, RowBuffer out) {
    Arrays.fill(values, ABSENT);
    int p = Bytes.skipSpaces(in, start, end);
    for (int i = 0; i < parts.length && p != BAD; i++) {
      p =
          parts[i].kind() == Kind.LITERAL
              ? literal(literals[i], in, start, p, end)
              : value(parts[i], in, p, end);
    }
    if (p == BAD || Bytes.skipSpaces(in, p, end) != end) {
      return false;
    }
    int before = out.size();
    if (get(Kind.YEAR) != ABSENT && !writeDate(out)) {
      return false;
    }
    if (!dated) {
      out.truncate(before);
    }
    return writeTime(out);
  }

  /** Each of these returns the place after what it read, or {@link #BAD}. */
  private static int literal(byte[] text, byte[] in, int start, int at, int end) {
    int p = at;
    for (int i = 0; i < text.length; i++) {
      // Days and names are often padded, so any run of spaces stands for any other.
      boolean padding = text[i] == ' ' && p > start && in[p - 1] == ' ';
      if (!padding && (p == end || in[p] != text[i])) {
        return BAD;
      }
      p = text[i] == ' ' ? Bytes.skipSpaces(in, p, end) : p + 1;
    }
    return p;
  }

  private int value(PatternPart part, byte[] in, int at, int end) {
    if (part.isNumber()) {
      return number(part, in, at, end);
    }
    return switch (part.kind()) {
      case MONTH -> name(Kind.MONTH, MONTHS, in, at, end);
      case WEEKDAY -> name(Kind.WEEKDAY, WEEKDAYS, in, at, end);
      case HALF_OF_DAY -> name(Kind.HALF_OF_DAY, HALVES, in, at, end);
      default -> offset(in, at, end);
    };
  }

  private int number(PatternPart part, byte[] in, int at, int end) {
    int stop = Bytes.skipDigits(in, at, Math.min(end, at + part.max()));
    int value = (int) Bytes.number(in, at, stop);
    for (int i = stop - at; part.kind() == Kind.FRACTION && i < FRACTION_DIGITS; i++) {
      value *= 10;
    }
    set(
        part.kind(),
        part.kind() == Kind.YEAR && part.max() == 2 ? DateOrder.fullYear(value) : value);
    return stop - at < part.min() ? BAD : stop;
  }

  /** The whole name, or its first three letters. */
  private int name(Kind kind, String[] names, byte[] in, int at, int end) {
    for (int i = 0; i < names.length; i++) {
      if (Bytes.startsWithWord(in, at, end, names[i])) {
        set(kind, i % (kind == Kind.HALF_OF_DAY ? names.length : names.length / 2) + 1);
        return at + names[i].length();
      }
    }
    return BAD;
  }

  private int offset(byte[] in, int at, int end) {
    if (at < end && in[at] == 'Z') {
      set(Kind.OFFSET, 0);
      return at + 1;
    }
    int hours = TimeParser.twoDigits(in, at + 1, end);
    if (hours > TimeParser.MAX_OFFSET_HOURS || Bytes.skipSign(in, at, end) == at) {
      return BAD;
    }
    int from = at + 3 < end && in[at + 3] == ':' ? at + 4 : at + 3;
    int minutes = TimeParser.twoDigits(in, from, end);
    set(Kind.OFFSET, (hours * 60 + (minutes < 60 ? minutes : 0)) * (in[at] == '-' ? -1 : 1));
    return minutes < 60 ? from + 2 : at + 3;
  }

  private boolean writeDate(RowBuffer out) {
    int year = get(Kind.YEAR);
    int month = get(Kind.MONTH);
    int day = get(Kind.DAY);
    if (month == ABSENT) {
      day = get(Kind.DAY_OF_YEAR);
      for (month = 1; month < 12 && day > Month.of(month).length(Year.isLeap(year)); month++) {
        day -= Month.of(month).length(Year.isLeap(year));
      }
    }
    int days = DateParser.days(year, month, day);
    write(year, 4, out);
    out.putByte('-');
    write(month, 2, out);
    out.putByte('-');
    write(day, 2, out);
    out.putByte(' ');
    int weekday = Math.floorMod(days + WEEKDAY_OF_EPOCH, 7) + 1;
    return days != DateParser.NONE && orElse(Kind.WEEKDAY, weekday) == weekday;
  }

  private boolean writeTime(RowBuffer out) {
    int hour = orElse(Kind.HOUR, 0);
    int ofHalf = orElse(Kind.HOUR_OF_HALF_DAY, 12);
    int minute = orElse(Kind.MINUTE, 0);
    int second = orElse(Kind.SECOND, 0);
    write(hour + ofHalf % 12 + 12 * (orElse(Kind.HALF_OF_DAY, 1) - 1), 2, out);
    out.putByte(':');
    write(minute, 2, out);
    out.putByte(':');
    write(second, 2, out);
    if (get(Kind.FRACTION) != ABSENT) {
      out.putByte('.');
      write(get(Kind.FRACTION), FRACTION_DIGITS, out);
    }
    int offset = orElse(Kind.OFFSET, utc ? 0 : ABSENT);
    if (offset != ABSENT) {
      out.putByte(offset < 0 ? '-' : '+');
      write(Math.abs(offset) / 60 * 100 + Math.abs(offset) % 60, 4, out);
    }
    return hour <= 23 && ofHalf >= 1 && ofHalf <= 12 && minute <= 59 && second <= 59;
  }

  private static void write(int number, int width, RowBuffer out) {
    int first = out.size();
    for (int i = 0; i < width; i++) {
      out.putByte('0');
    }
    int rest = number;
    for (int p = first + width - 1; p >= first; p--, rest /= 10) {
      out.array()[p] = (byte) ('0' + rest % 10);
    }
  }

  private int orElse(Kind kind, int otherwise) {
    return get(kind) == ABSENT ? otherwise : get(kind);
  }

  @SuppressWarnings("EnumOrdinal") // An EnumMap would box.
  private int get(Kind kind) {
    return values[kind.ordinal()];
  }

  @SuppressWarnings("EnumOrdinal")
  private void set(Kind kind, int value) {
    values[kind.ordinal()] = value;
  }

  /** The whole names, then the short ones, so that the longer match is found first. */
  private static String[] names(Enum<?>[] constants) {
    String[] names = new String[2 * constants.length];
    for (int i = 0; i < constants.length; i++) {
      names[i] = constants[i].name().toLowerCase(Locale.ROOT);
      names[constants.length + i] = names[i].substring(0, 3);
    }
    return names;
  }
}

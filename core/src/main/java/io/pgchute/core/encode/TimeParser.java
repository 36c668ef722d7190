package io.pgchute.core.encode;

/** Reads {@code h:mm[:ss[.fraction]][ AM|PM][offset]}, and keeps the parts until the next call. */
final class TimeParser {
  static final int NO_OFFSET = Integer.MIN_VALUE;
  static final long MICROS_PER_SECOND = 1_000_000;

  static final int MAX_OFFSET_HOURS = 15;
  private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

  /** Stands for two bytes that are not digits, and is out of range wherever it is used. */
  private static final int BAD = 100;

  private int seconds;
  private int micros;
  private int offset;

  /** Whole seconds from midnight. */
  int seconds() {
    return seconds;
  }

  /** The fraction, which rounding can make a whole second. */
  int micros() {
    return micros;
  }

  /** Seconds east of Greenwich, or {@link #NO_OFFSET}. */
  int offset() {
    return offset;
  }

  /** Reads what follows a date: nothing, which is midnight, or a space or T and a time. */
  boolean parseAfterDate(byte[] in, int start, int end) {
    if (start == end) {
      seconds = 0;
      micros = 0;
      offset = NO_OFFSET;
      return true;
    }
    return (in[start] == ' ' || in[start] == 'T') && parse(in, start + 1, end);
  }

  boolean parse(byte[] in, int start, int end) {
    int p = Bytes.skipDigits(in, start, end);
    if (p == start || p - start > 2 || p == end || in[p] != ':') {
      return false;
    }
    int hour = (int) Bytes.number(in, start, p);
    int minute = twoDigits(in, p + 1, end);
    int second = 0;
    micros = 0;
    p += 3;
    if (p < end && in[p] == ':') {
      second = twoDigits(in, p + 1, end);
      p = readFraction(in, p + 3, end);
    }
    if (hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    if (hour <= 12 && isHalfOfDay(in, p, end)) {
      hour = hour % 12 + ((in[p + 1] | 0x20) == 'p' ? 12 : 0);
      p += 3;
    }
    seconds = hour * 3600 + minute * 60 + second;
    offset = NO_OFFSET;
    return p == end || readOffset(in, in[p] == ' ' ? p + 1 : p, end);
  }

  /** Returns the place after the fraction, or {@code at} if there is no usual one. */
  private int readFraction(byte[] in, int at, int end) {
    if (at >= end || in[at] != '.') {
      return at;
    }
    int stop = Bytes.skipDigits(in, at + 1, end);
    int digits = stop - at - 1;
    if (digits == 0 || digits >= POWERS.length) {
      return at;
    }
    // The same two roundings as the server's, which reads the fraction as a double.
    double fraction = (double) Bytes.number(in, at + 1, stop) / POWERS[digits];
    micros = (int) Math.rint(fraction * 1e6);
    return stop;
  }

  /** Takes {@code Z}, {@code +hh}, {@code +hhmm} and {@code +hh:mm}; names are the server's. */
  private boolean readOffset(byte[] in, int at, int end) {
    int length = end - at;
    if (length == 1 && in[at] == 'Z') {
      offset = 0;
      return true;
    }
    boolean shaped = length == 3 || length == 5 || (length == 6 && in[at + 3] == ':');
    if (!shaped || (in[at] != '+' && in[at] != '-')) {
      return false;
    }
    int hours = twoDigits(in, at + 1, end);
    int minutes = length == 3 ? 0 : twoDigits(in, end - 2, end);
    offset = (hours * 3600 + minutes * 60) * (in[at] == '-' ? -1 : 1);
    return hours <= MAX_OFFSET_HOURS && minutes <= 59;
  }

  private static boolean isHalfOfDay(byte[] in, int at, int end) {
    return end - at >= 3
        && in[at] == ' '
        && ((in[at + 1] | 0x20) == 'a' || (in[at + 1] | 0x20) == 'p')
        && (in[at + 2] | 0x20) == 'm'
        && (end - at == 3 || in[at + 3] == ' ');
  }

  /** The number, or one that is out of range for any part of a time. */
  static int twoDigits(byte[] in, int at, int end) {
    return end - at >= 2 && Bytes.isDigit(in[at]) && Bytes.isDigit(in[at + 1])
        ? (in[at] - '0') * 10 + (in[at + 1] - '0')
        : BAD;
  }
}

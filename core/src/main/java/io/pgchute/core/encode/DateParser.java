package io.pgchute.core.encode;

import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** Reads a date of three numbers, in the years 1 to 9999, as days from 2000-01-01. */
final class DateParser {
  static final int NONE = Integer.MIN_VALUE;
  static final int ISO_LENGTH = 10;
  static final int EPOCH_DAY = (int) LocalDate.of(2000, 1, 1).toEpochDay();

  // "0000-00-" as a word, and what makes a high bit of any byte that is not a digit, or a hyphen.
  private static final long ISO_ZEROS = 0x2d30302d30303030L;
  private static final long ISO_EXCESS = 0x7f76767f76767676L;

  /** The calendar repeats after 400 years. */
  private static final int CYCLE_DAYS = 146_097;

  /** The first day of each month of one cycle, and of the next cycle. */
  private static final int[] MONTH_STARTS = monthStarts();

  private final @Nullable DateOrder order;
  private int position;

  /** With no order, a date that reads more than one way is declined. */
  DateParser(ValueRules rules) {
    String asked = rules.dateOrder();
    order = asked == null ? null : DateOrder.ofLabel(asked);
  }

  /** The place after the date that {@link #parse} last found. */
  int position() {
    return position;
  }

  /** The date at the start of the bytes, or {@link #NONE}. */
  int parse(byte[] in, int start, int end) {
    int days = end - start >= ISO_LENGTH ? parseIso(in, start) : NONE;
    position = start + ISO_LENGTH;
    return days != NONE ? days : parseNumbers(in, start, end);
  }

  /** The ten bytes here as {@code yyyy-mm-dd}, or {@link #NONE}. */
  static int parseIso(byte[] in, int at) {
    long digits = Bytes.word(in, at) ^ ISO_ZEROS;
    int tens = (char) (in[at + 8] - '0');
    int ones = (char) (in[at + 9] - '0');
    if (((digits | (digits + ISO_EXCESS)) & Utf8.HIGH_BITS) != 0 || tens > 9 || ones > 9) {
      return NONE;
    }
    // Each byte becomes the two-digit number that starts there.
    long pairs = digits * 10 + (digits >>> 8);
    int year = (int) (pairs & 0xff) * 100 + (int) (pairs >>> 16 & 0xff);
    return days(year, (int) (pairs >>> 40 & 0xff), tens * 10 + ones);
  }

  private int parseNumbers(byte[] in, int start, int end) {
    int firstEnd = Bytes.skipDigits(in, start, end);
    byte separator = firstEnd < end ? in[firstEnd] : 0;
    if (separator != '/' && separator != '.' && separator != '-') {
      return NONE;
    }
    int secondEnd = Bytes.skipDigits(in, firstEnd + 1, end);
    if (secondEnd == end || in[secondEnd] != separator || !isShort(secondEnd - firstEnd - 1)) {
      return NONE;
    }
    position = Bytes.skipDigits(in, secondEnd + 1, end);
    int first = (int) Bytes.number(in, start, firstEnd);
    int second = (int) Bytes.number(in, firstEnd + 1, secondEnd);
    int third = (int) Bytes.number(in, secondEnd + 1, position);
    int firstLength = firstEnd - start;
    int thirdLength = position - secondEnd - 1;
    if (firstLength == 4 && isShort(thirdLength)) {
      return days(first, second, third);
    }
    if (isShort(firstLength) && thirdLength == 4) {
      return yearLast(first, second, third);
    }
    if (!isShort(firstLength)
        || !isShort(thirdLength)
        || (order == null && mayBeDay(third, second))) {
      return NONE;
    }
    return order == DateOrder.YMD
        ? days(DateOrder.fullYear(first), second, third)
        : yearLast(first, second, DateOrder.fullYear(third));
  }

  private int yearLast(int first, int second, int year) {
    if (order == DateOrder.DMY || (order == null && (first > 12 || first == second))) {
      return days(year, second, first);
    }
    boolean monthFirst = order == DateOrder.MDY || (order == null && second > 12);
    return monthFirst ? days(year, first, second) : NONE;
  }

  /** Whether the numbers look like a day and a month, be that month long enough or not. */
  static boolean mayBeDay(int day, int month) {
    return day >= 1 && day <= 31 && month >= 1 && month <= 12;
  }

  private static boolean isShort(int length) {
    return length == 1 || length == 2;
  }

  /** Days from 2000-01-01, or {@link #NONE} if there is no such date. */
  static int days(int year, int month, int day) {
    if (year < 1 || !mayBeDay(day, month)) {
      return NONE;
    }
    int cycle = year / 400;
    int index = (year - cycle * 400) * 12 + month;
    int days = MONTH_STARTS[index - 1] + day - 1;
    return days < MONTH_STARTS[index] ? days + (cycle - 2000 / 400) * CYCLE_DAYS : NONE;
  }

  private static int[] monthStarts() {
    int[] starts = new int[400 * 12 + 1];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + YearMonth.of((i - 1) / 12, (i - 1) % 12 + 1).lengthOfMonth();
    }
    return starts;
  }
}

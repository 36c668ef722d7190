package io.pgchute.core.encode;

import io.pgchute.core.result.Text;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Settles a date of three numbers when the user named no order. Invariant 5, same values as COPY:
 * it never guesses, so the date must read only one way.
 */
final class DateReadings {
  /**
   * The first three numbers that are not a time's. The server passes over nearly any punctuation,
   * and a long first number is always a year.
   */
  private static final Pattern NUMBERS =
      Pattern.compile(
          "(?:\\d++:[\\d:.+-]++|\\D++)*+"
              + "(\\d{1,2}+)[\\W_&&[^:]]++(\\d{1,2}+)[\\W_&&[^:]]++(\\d{1,7}+)(?![\\d:])");

  /** Numbers that can only be the date's, and so are safe to move. */
  private static final Pattern PLAIN = Pattern.compile("\\s*\\d+([/.\\s-])\\d+\\1\\d+");

  /** Inside a larger value, commas and spaces may also stand between its parts. */
  private static final Pattern INNER =
      Pattern.compile(
          "(?<![\\d:])(?<!\\d[/.-])(\\d{1,2}+)[/.-](\\d{1,2}+)[/.-](\\d{1,7}+)(?![\\d:]|[/.-]\\d)");

  private static final Pattern MONTH_NAME =
      Pattern.compile(
          "(?i)(?<![a-z_])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
              + "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z_])");

  private DateReadings() {}

  private record Reading(DateOrder order, int day, int month, int year) {
    String words(boolean withYear) {
      String name = Month.of(month).getDisplayName(TextStyle.FULL, Locale.ENGLISH);
      return day + " " + name + (withYear ? " " + year : "");
    }
  }

  /** For a date or a timestamp. */
  static Spelling settle(String text, DateOrder serverOrder) {
    Matcher date = NUMBERS.matcher(text);
    if (!date.lookingAt() || MONTH_NAME.matcher(text).find()) {
      return new Spelling.Ask(text);
    }
    List<Reading> readings = readings(date);
    if (days(readings).size() > 1) {
      return refusal(text, readings, true);
    }
    // Left as it is, a date with one reading is read that way or refused.
    return readings.isEmpty() || !PLAIN.matcher(date.group()).matches()
        ? new Spelling.Ask(text)
        : new Spelling.Ask(reordered(text, date, readings.get(0).order(), serverOrder));
  }

  /** For an array, range or row. Nothing is moved, since what looks like a date may be text. */
  static Spelling settleInside(String text) {
    // The server drops a backslash before it reads the date.
    Matcher date = INNER.matcher(text.replace("\\", ""));
    while (date.find()) {
      List<Reading> readings = readings(date);
      if (days(readings).size() > 1) {
        return refusal(date.group(), readings, false);
      }
    }
    return new Spelling.Ask(text);
  }

  private static List<String> days(List<Reading> readings) {
    boolean withYear = readings.stream().anyMatch(reading -> reading.order() == DateOrder.YMD);
    return readings.stream().map(reading -> reading.words(withYear)).distinct().toList();
  }

  private static Spelling refusal(String text, List<Reading> readings, boolean orPattern) {
    List<String> orders = readings.stream().map(reading -> reading.order().label()).toList();
    return new Spelling.Refused(
        Text.quoted(text)
            + " could be "
            + oneOf(days(readings))
            + ". Add --date-order "
            + oneOf(orders)
            + (orPattern ? ", or --date-format." : "."));
  }

  /** 31 April counts as a reading, or a slip such as 31/04/26 would load as a day in 2031. */
  private static List<Reading> readings(Matcher date) {
    List<Reading> readings = new ArrayList<>();
    for (DateOrder order : DateOrder.values()) {
      String dayText = part(date, order, 'D');
      String yearText = part(date, order, 'Y');
      int day = Integer.parseInt(dayText);
      int month = Integer.parseInt(part(date, order, 'M'));
      int year = Integer.parseInt(yearText);
      // The server could take the end of 01/01/0001 for a day, but nobody writes a day so.
      if (dayText.length() <= 2 && DateParser.mayBeDay(day, month)) {
        int fullYear = yearText.length() <= 2 ? DateOrder.fullYear(year) : year;
        readings.add(new Reading(order, day, month, fullYear));
      }
    }
    return readings;
  }

  /** Moves only the numbers, so that the server still judges everything around them. */
  private static String reordered(String text, Matcher date, DateOrder from, DateOrder to) {
    StringBuilder result = new StringBuilder(text);
    for (int group = 3; group >= 1; group--) {
      String number = part(date, from, to.name().charAt(group - 1));
      result.replace(date.start(group), date.end(group), number);
    }
    return result.toString();
  }

  private static String part(Matcher date, DateOrder order, char part) {
    return date.group(1 + order.placeOf(part));
  }

  private static String oneOf(List<String> choices) {
    int last = choices.size() - 1;
    return String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }
}

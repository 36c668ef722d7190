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
  /** The three numbers, perhaps after a weekday or a time. A long first number is always a year. */
  private static final Pattern NUMBERS =
      Pattern.compile(
          "[\\s,]*+(?:(?:[A-Za-z]++\\.?|\\d++:[\\d:.+-]++[A-Za-z]*+)[\\s,]*+){0,4}+"
              + "(\\d{1,2}+)(?:[/.-]|[\\s,]++)(\\d{1,2}+)(?:[/.-]|[\\s,]++)(\\d{1,7}+)(?![\\d:])");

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

  static Spelling settle(String text, DateOrder serverOrder) {
    Matcher date = NUMBERS.matcher(text);
    if (!date.lookingAt() || MONTH_NAME.matcher(text).find()) {
      return new Spelling.Ask(text);
    }
    List<Reading> readings = readings(date);
    if (readings.isEmpty()) {
      return new Spelling.Ask(text);
    }
    boolean withYear = readings.stream().anyMatch(reading -> reading.order() == DateOrder.YMD);
    List<String> days = readings.stream().map(r -> r.words(withYear)).distinct().toList();
    if (days.size() == 1) {
      return new Spelling.Ask(reordered(text, date, readings.get(0).order(), serverOrder));
    }
    List<String> orders = readings.stream().map(reading -> reading.order().label()).toList();
    return new Spelling.Refused(
        Text.quoted(text)
            + " could be "
            + oneOf(days)
            + ". Add --date-order "
            + oneOf(orders)
            + ".");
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

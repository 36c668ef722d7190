package io.pgchute.core.encode;

import io.pgchute.core.encode.PatternPart.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a date pattern has to be for its meaning to be certain. */
final class PatternRules {
  private static final Set<String> UTC = Set.of("Z", "UTC", "GMT");

  private PatternRules() {}

  /**
   * The parts as they are matched. Throws {@link IllegalArgumentException} with a clause.
   *
   * @param dated whether the column needs a date, as opposed to a time of day
   */
  static List<PatternPart> checked(List<PatternPart> given, boolean dated) {
    List<Kind> kinds =
        given.stream().map(PatternPart::kind).filter(k -> k != Kind.LITERAL).toList();
    for (Kind kind : kinds) {
      String name = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      require(kinds.indexOf(kind) == kinds.lastIndexOf(kind), "it has the " + name + " twice");
    }
    checkDate(kinds, dated);
    checkTime(kinds, dated);
    List<PatternPart> parts = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      PatternPart part = given.get(i);
      boolean before = i > 0 && given.get(i - 1).isNumber();
      boolean after = i + 1 < given.size() && given.get(i + 1).isNumber();
      // Only their widths keep numbers apart that touch.
      boolean fixed = part.isNumber() && (after || (before && part.kind() != Kind.FRACTION));
      parts.add(fixed ? PatternPart.digits(part.kind(), part.max(), part.max()) : part);
    }
    return parts;
  }

  /** Whether the pattern spells out Z, UTC or GMT, which would be misread as mere decoration. */
  static boolean saysUtc(List<PatternPart> parts) {
    StringBuilder literals = new StringBuilder();
    parts.forEach(part -> literals.append(part.kind() == Kind.LITERAL ? part.text() : " "));
    return List.of(literals.toString().split("[^a-zA-Z]+", -1)).stream().anyMatch(UTC::contains);
  }

  private static void checkDate(List<Kind> kinds, boolean dated) {
    List<Kind> date = kinds.stream().filter(kind -> kind.compareTo(Kind.WEEKDAY) <= 0).toList();
    Set<Kind> numbers = Set.copyOf(date.stream().filter(kind -> kind != Kind.WEEKDAY).toList());
    require(
        (date.isEmpty() && !dated)
            || numbers.equals(Set.of(Kind.YEAR, Kind.MONTH, Kind.DAY))
            || numbers.equals(Set.of(Kind.YEAR, Kind.DAY_OF_YEAR)),
        "a date needs a year, a month and a day");
  }

  private static void checkTime(List<Kind> kinds, boolean dated) {
    boolean halfDay = kinds.contains(Kind.HOUR_OF_HALF_DAY);
    require(!halfDay || !kinds.contains(Kind.HOUR), "it has the hour twice");
    require(
        halfDay == kinds.contains(Kind.HALF_OF_DAY),
        halfDay
            ? "its hour counts to 12, but it has no AM or PM"
            : "it has AM or PM, but no hour that counts to 12");
    Kind hour = halfDay ? Kind.HOUR_OF_HALF_DAY : Kind.HOUR;
    require(dated || kinds.contains(hour), "a time needs an hour");
    // This is what catches a month and minutes that have changed places.
    List<Kind> clock = List.of(hour, Kind.MINUTE, Kind.SECOND, Kind.FRACTION);
    for (int i = 1; i < clock.size(); i++) {
      int at = kinds.indexOf(clock.get(i));
      require(
          at < 0 || (at > 0 && kinds.get(at - 1) == clock.get(i - 1)),
          "its hour, minute, second and fraction do not follow each other");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}

package io.pgchute.core.encode;

import static io.pgchute.core.encode.PatternPart.digits;
import static io.pgchute.core.encode.PatternPart.literal;
import static io.pgchute.core.encode.PatternPart.word;

import io.pgchute.core.encode.PatternPart.Kind;
import io.pgchute.core.result.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The three ways to write a date pattern. Java's and PostgreSQL's share letters: {@code mm} is
 * minutes in one and the month in the other. But {@link PatternRules} lets at most one meaning of a
 * pattern pass, so the first style in which it makes sense is the one that was meant.
 */
enum PatternStyle {
  STRFTIME("%[-_0:]?.?|[^%]") {
    @Override
    @Nullable PatternPart part(String token) {
      return switch (token.replaceFirst("^%[-_0]", "%")) {
        case "%Y" -> digits(Kind.YEAR, 4, 4);
        case "%y" -> digits(Kind.YEAR, 2, 2);
        case "%m" -> digits(Kind.MONTH, 1, 2);
        case "%b", "%B", "%h" -> word(Kind.MONTH);
        case "%d", "%e" -> digits(Kind.DAY, 1, 2);
        case "%j" -> digits(Kind.DAY_OF_YEAR, 1, 3);
        case "%a", "%A" -> word(Kind.WEEKDAY);
        case "%H", "%k" -> digits(Kind.HOUR, 1, 2);
        case "%I", "%l" -> digits(Kind.HOUR_OF_HALF_DAY, 1, 2);
        case "%M" -> digits(Kind.MINUTE, 1, 2);
        case "%S" -> digits(Kind.SECOND, 1, 2);
        case "%f", "%N" -> digits(Kind.FRACTION, 1, 9);
        case "%p", "%P" -> word(Kind.HALF_OF_DAY);
        case "%z", "%:z" -> word(Kind.OFFSET);
        case "%%" -> literal("%");
        default -> token.startsWith("%") ? null : literal(token);
      };
    }

    @Override
    List<String> tokens(String pattern) {
      List<String> all = new ArrayList<>();
      for (String token : super.tokens(pattern)) {
        all.addAll(
            super.tokens(
                switch (token) {
                  case "%F" -> "%Y-%m-%d";
                  case "%D" -> "%m/%d/%y";
                  case "%T" -> "%H:%M:%S";
                  case "%R" -> "%H:%M";
                  default -> token;
                }));
      }
      return all;
    }
  },

  /**
   * Week-based years are never meant, nor a day of the year beside a month, so Y is y and DD dd.
   */
  JAVA("'[^']*'|([a-zA-Z])\\1*|.") {
    @Override
    @Nullable PatternPart part(String token) {
      if (token.matches("S{1,9}")) {
        return digits(Kind.FRACTION, token.length(), token.length());
      }
      return switch (token) {
        case "y", "yyyy", "uuuu", "YYYY" -> digits(Kind.YEAR, 4, 4);
        case "yy", "uu", "YY" -> digits(Kind.YEAR, 2, 2);
        case "M", "MM" -> digits(Kind.MONTH, 1, 2);
        case "MMM", "MMMM" -> word(Kind.MONTH);
        case "d", "dd", "D", "DD" -> digits(Kind.DAY, 1, 2);
        case "DDD" -> digits(Kind.DAY_OF_YEAR, 1, 3);
        case "E", "EE", "EEE", "EEEE" -> word(Kind.WEEKDAY);
        case "H", "HH" -> digits(Kind.HOUR, 1, 2);
        case "h", "hh" -> digits(Kind.HOUR_OF_HALF_DAY, 1, 2);
        case "m", "mm" -> digits(Kind.MINUTE, 1, 2);
        case "s", "ss" -> digits(Kind.SECOND, 1, 2);
        case "a" -> word(Kind.HALF_OF_DAY);
        case "X", "XX", "XXX", "x", "xx", "xxx", "Z", "ZZ", "ZZZ", "ZZZZZ" -> word(Kind.OFFSET);
        case "''" -> literal("'");
        default -> plain(token, '\'');
      };
    }
  },

  POSTGRESQL(
      "\"[^\"]*\"|(?i:(FM)?(YYYY|YY|MONTH|MON|MM|MI|MS|DDD|DD|DAY|DY|HH24|HH12|HH|SS|US|FF[1-9]"
          + "|AM|PM|OF|TZH:?TZM|TZH))|T(?!Z)|[a-zA-Z]+|.") {
    @Override
    @Nullable PatternPart part(String token) {
      String name = token.toUpperCase(Locale.ROOT).replaceFirst("^FM", "");
      if (name.matches("FF[1-9]")) {
        return digits(Kind.FRACTION, 1, name.charAt(2) - '0');
      }
      return switch (name) {
        case "YYYY" -> digits(Kind.YEAR, 4, 4);
        case "YY" -> digits(Kind.YEAR, 2, 2);
        case "MM" -> digits(Kind.MONTH, 1, 2);
        case "MON", "MONTH" -> word(Kind.MONTH);
        case "DD" -> digits(Kind.DAY, 1, 2);
        case "DDD" -> digits(Kind.DAY_OF_YEAR, 1, 3);
        case "DY", "DAY" -> word(Kind.WEEKDAY);
        case "HH24" -> digits(Kind.HOUR, 1, 2);
        case "HH", "HH12" -> digits(Kind.HOUR_OF_HALF_DAY, 1, 2);
        case "MI" -> digits(Kind.MINUTE, 1, 2);
        case "SS" -> digits(Kind.SECOND, 1, 2);
        case "MS" -> digits(Kind.FRACTION, 1, 3);
        case "US" -> digits(Kind.FRACTION, 1, 6);
        case "AM", "PM" -> word(Kind.HALF_OF_DAY);
        case "OF", "TZH", "TZH:TZM", "TZHTZM" -> word(Kind.OFFSET);
        default -> plain(token, '"');
      };
    }
  };

  private final Pattern token;

  PatternStyle(String token) {
    this.token = Pattern.compile(token, Pattern.DOTALL);
  }

  /** Null for a token that the style does not have, or whose meaning is not certain. */
  abstract @Nullable PatternPart part(String token);

  /** Throws {@link IllegalArgumentException} with a clause that says what is wrong. */
  static List<PatternPart> read(String pattern, boolean dated) {
    String unknown = null;
    String senseless = null;
    for (PatternStyle style :
        pattern.contains("%") ? List.of(STRFTIME) : List.of(JAVA, POSTGRESQL)) {
      List<String> tokens = style.tokens(pattern.strip());
      List<String> strange = tokens.stream().filter(token -> style.part(token) == null).toList();
      if (!strange.isEmpty()) {
        boolean likely = unknown == null || pattern.matches("(?is).*(HH24|HH12|MI|MON).*");
        unknown = likely ? Text.quoted(strange.get(0)) + " is not understood" : unknown;
        continue;
      }
      try {
        return PatternRules.checked(tokens.stream().map(style::part).toList(), dated);
      } catch (IllegalArgumentException e) {
        senseless = senseless == null ? e.getMessage() : senseless;
      }
    }
    throw new IllegalArgumentException(
        (senseless == null ? unknown : senseless)
            + ". Write a pattern such as '%d/%m/%Y %H:%M:%S', 'dd/MM/yyyy HH:mm:ss' or"
            + " 'DD/MM/YYYY HH24:MI:SS'");
  }

  List<String> tokens(String pattern) {
    return token.matcher(pattern).results().map(MatchResult::group).toList();
  }

  /** Quoted text, punctuation, or the T of ISO 8601. Brackets mark optional parts in Java. */
  static @Nullable PatternPart plain(String token, char quote) {
    if (token.charAt(0) == quote) {
      return token.length() > 2 ? literal(token.substring(1, token.length() - 1)) : null;
    }
    return token.matches("T|[^a-zA-Z0-9\"\\[\\]\\\\]") ? literal(token) : null;
  }
}

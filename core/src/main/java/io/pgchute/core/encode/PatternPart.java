package io.pgchute.core.encode;

/**
 * One step of a date pattern.
 *
 * @param min the fewest digits of a number
 * @param max the most digits of a number, or 0 for anything else
 * @param text what a literal matches
 */
record PatternPart(Kind kind, int min, int max, String text) {
  enum Kind {
    YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY,
    HOUR,
    HOUR_OF_HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    HALF_OF_DAY,
    OFFSET,
    LITERAL
  }

  static PatternPart digits(Kind kind, int min, int max) {
    return new PatternPart(kind, min, max, "");
  }

  /** A name or an offset. */
  static PatternPart word(Kind kind) {
    return digits(kind, 0, 0);
  }

  static PatternPart literal(String text) {
    return new PatternPart(Kind.LITERAL, 0, 0, text);
  }

  boolean isNumber() {
    return max > 0;
  }
}

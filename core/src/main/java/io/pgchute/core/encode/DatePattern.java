package io.pgchute.core.encode;

import io.pgchute.core.result.Text;
import java.util.List;

/** Dates or times that are written by a pattern. */
final class DatePattern extends Notation {
  private final String pattern;
  private final List<PatternPart> parts;
  private final boolean dated;
  private final boolean utc;

  DatePattern(String pattern, List<PatternPart> parts, boolean dated) {
    this.pattern = pattern;
    this.parts = parts;
    this.dated = dated;
    this.utc = PatternRules.saysUtc(parts);
  }

  @Override
  Rewriter newRewriter() {
    return new PatternReader(parts, dated, utc);
  }

  @Override
  String refusal(String text) {
    return Text.quoted(text)
        + " is not a valid "
        + (dated ? "date" : "time")
        + " in the --date-format "
        + Text.quoted(pattern)
        + ".";
  }

  String typeName() {
    List<PatternPart.Kind> kinds = parts.stream().map(PatternPart::kind).toList();
    if (!kinds.contains(PatternPart.Kind.HOUR)
        && !kinds.contains(PatternPart.Kind.HOUR_OF_HALF_DAY)) {
      return "date";
    }
    return (dated ? "timestamp" : "time")
        + (utc || kinds.contains(PatternPart.Kind.OFFSET) ? "tz" : "");
  }
}

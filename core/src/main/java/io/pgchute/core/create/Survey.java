package io.pgchute.core.create;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.spec.NewType;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the sample shows of one column. */
final class Survey {
  private static final int LONGEST_HINTED = 40;

  /** Text that an option would make a date or a number of. */
  private enum Hint {
    DATES(
        "\\d{1,4}([-/.])\\d{1,2}\\1\\d{2,4}([ T]\\d+:.*)?",
        "may hold dates. To store them so, name the --date-order, and a --type too if the year has"
            + " two digits"),
    COMMAS(
        "-?(0|[1-9]\\d*),\\d+|-?(0|[1-9]\\d{0,8})",
        "may hold numbers. If its commas are decimal commas, add --decimal-comma");

    @SuppressWarnings("ImmutableEnumChecker") // A pattern never changes.
    private final Pattern values;

    private final String advice;

    Hint(String values, String advice) {
      this.values = Pattern.compile(values);
      this.advice = advice;
    }
  }

  private final Plan.Output output;
  private final Shapes shapes;

  private final Set<Hint> hints = EnumSet.allOf(Hint.class);
  private @Nullable Shape shape;
  private boolean quotedEmpty;
  private boolean unquoted;
  private boolean filled;

  Survey(Plan.Output output, Shapes shapes) {
    this.output = output;
    this.shapes = shapes;
  }

  void add(RecordScanner record) {
    int field = output.field();
    byte[] in = record.buffer(field);
    int start = record.start(field);
    int end = record.end(field);
    boolean quoted = record.quoted(field);
    filled |= end > start;
    if (output.nulls().matches(in, start, end, quoted)) {
      quotedEmpty |= quoted && start == end;
      return;
    }
    unquoted |= !quoted;
    Shape seen = shapes.of(in, start, end);
    shape = shape == null ? seen : shape.with(seen);
    if (end - start > LONGEST_HINTED) {
      hints.clear();
    } else if (!hints.isEmpty()) {
      String text = new String(in, start, end - start, ISO_8859_1);
      hints.removeIf(hint -> !hint.values.matcher(text).matches());
    }
  }

  /** Beside values without quotes, {@code ""} is the empty text, which only text can hold. */
  NewType type() {
    return shape == null || (quotedEmpty && unquoted) ? NewType.TEXT : shape.type();
  }

  /** The rest of a sentence on a text column that could have been of another type. */
  Optional<String> advice() {
    return shape == Shape.TEXT
        ? hints.stream().findFirst().map(hint -> hint.advice)
        : Optional.empty();
  }

  /** Whether any field had a byte in it. */
  boolean isFilled() {
    return filled;
  }
}

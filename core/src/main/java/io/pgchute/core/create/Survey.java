package io.pgchute.core.create;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pgchute.core.format.Format;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.FormatOptions;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.NewType;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the sample shows of one column. */
final class Survey {
  private static final int LONGEST_HINTED = 40;
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)|[-?]|\\\\n|#?n/?a|nan|null|nil|none|unknown");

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
  private final Format format;

  private final Set<Hint> hints = EnumSet.allOf(Hint.class);
  private final Set<String> nullWords = new TreeSet<>();

  /** Of the values other than those words. */
  private @Nullable Shape shape;

  private boolean quotedEmpty;
  private boolean unquoted;
  private boolean filled;

  Survey(Plan.Output output, Shapes shapes, Format format) {
    this.format = format;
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
    if (format == Format.JSONL) {
      hints.clear();
      if (in[start] != 'n') {
        include(shapes.ofJson(in, start, end));
      }
      return;
    }
    unquoted |= !quoted;
    Shape seen = shapes.of(in, start, end);
    if (end - start > LONGEST_HINTED) {
      hints.clear();
    } else if (!hints.isEmpty() || (seen == Shape.TEXT && shape != Shape.TEXT)) {
      String text = new String(in, start, end - start, ISO_8859_1);
      if (!quoted && mayBeNull(text)) {
        nullWords.add(text);
        return;
      }
      hints.removeIf(hint -> !hint.values.matcher(text).matches());
    }
    include(seen);
  }

  private void include(Shape seen) {
    shape = shape == null ? seen : shape.with(seen);
  }

  /** Whether it is a word that files use for no value. Only {@code --null} makes it one. */
  static boolean mayBeNull(String word) {
    return NO_VALUE.matcher(word).matches();
  }

  /** Whether it has a type other than text, or would have without its words for no value. */
  boolean isMostlyTyped() {
    return shape != null && shape.type() != NewType.TEXT;
  }

  /** Beside values without quotes, {@code ""} is the empty text, which only text can hold. */
  NewType type() {
    boolean words = !nullWords.isEmpty() || (quotedEmpty && unquoted);
    return shape == null || words ? NewType.TEXT : shape.type();
  }

  /** The rest of a sentence on a text column that could have been of another type. */
  Optional<String> advice(LoadSpec spec) {
    if (isMostlyTyped() && !nullWords.isEmpty()) {
      String options =
          Stream.concat(nullWords.stream(), FormatOptions.nullTexts(format, spec).stream())
              .distinct()
              .map(word -> " --null '" + word + "'")
              .collect(Collectors.joining());
      return Optional.of("would have a type under" + options);
    }
    return shape == Shape.TEXT
        ? hints.stream().findFirst().map(hint -> hint.advice)
        : Optional.empty();
  }

  /** Whether any field had a byte in it. */
  boolean isFilled() {
    return filled;
  }
}

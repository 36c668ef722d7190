package io.pgchute.core.input;

import io.pgchute.core.result.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Notices a column of numbers such as {@code 1.234} in a file that looks European. They are good
 * fractions, so nothing would refuse them, and they may be a thousand times too small.
 */
final class GroupedThousands {
  private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern COMMA = Pattern.compile("[+-]?\\d+(\\.\\d{3})*,\\d+");
  private static final Pattern FRACTION = Pattern.compile("[+-]?\\d*\\.\\d+");

  private GroupedThousands() {}

  /** A note, unless some other number shows that the file's point is a decimal one. */
  static Optional<String> note(Reading reading) {
    List<String> cells =
        reading.table().stream()
            .flatMap(row -> IntStream.range(0, row.width()).mapToObj(row::cell))
            .toList();
    boolean european =
        reading.dialect().delimiter() == ';' || cells.stream().anyMatch(COMMA.asMatchPredicate());
    List<String> pointed =
        european ? cells.stream().filter(FRACTION.asMatchPredicate()).toList() : List.of();
    if (pointed.isEmpty() || !pointed.stream().allMatch(GROUPED.asMatchPredicate())) {
      return Optional.empty();
    }
    return Optional.of(
        ("As a number, " + Text.quoted(pointed.get(0)) + " is read as a fraction.")
            + " If its point groups thousands, the file needs --decimal-comma.");
  }
}

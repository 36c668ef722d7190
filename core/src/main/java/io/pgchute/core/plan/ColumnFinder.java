package io.pgchute.core.plan;

import io.pgchute.core.db.Column;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the column that a name means, forgiving case, spaces, underscores and hyphens. */
final class ColumnFinder {
  private static final Pattern FORGIVEN = Pattern.compile("[\\s\\p{Z}_-]+");

  private final Target target;
  private final List<String> relaxedNames;

  ColumnFinder(Target target) {
    this.target = target;
    this.relaxedNames = target.columns().stream().map(column -> relaxed(column.name())).toList();
  }

  boolean knows(String name) {
    return !relaxed(name).isEmpty() && relaxedNames.contains(relaxed(name));
  }

  Optional<Column> find(String name) {
    List<Column> columns = target.columns();
    Optional<Column> exact = columns.stream().filter(c -> c.name().equals(name)).findFirst();
    if (exact.isPresent() || !knows(name)) {
      return exact;
    }
    int first = relaxedNames.indexOf(relaxed(name));
    int last = relaxedNames.lastIndexOf(relaxed(name));
    if (first != last) {
      throw new LoadException(
          ErrorCode.BAD_MAPPING,
          Text.quoted(name)
              + " could mean column "
              + Text.quoted(columns.get(first).name())
              + " or "
              + Text.quoted(columns.get(last).name())
              + ". Say which with --rename.");
    }
    return Optional.of(columns.get(first));
  }

  /** The column that an option names. */
  Column require(String name, String option) {
    return find(name)
        .orElseThrow(
            () ->
                new LoadException(
                    ErrorCode.BAD_MAPPING,
                    option + " names " + Text.quoted(name) + ", but " + listing() + "."));
  }

  String listing() {
    String names = target.columns().stream().map(Column::name).collect(Collectors.joining(", "));
    return "the columns of " + target.table() + " are " + Text.shortened(names, 300);
  }

  static String relaxed(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    return FORGIVEN.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
  }
}

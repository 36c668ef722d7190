package io.pgchute.core.input;

import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.Dialect.Padding;
import io.pgchute.core.format.Dialect.Quoting;
import io.pgchute.core.result.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Fills in what the options leave open about a dialect. It departs from COPY's defaults only where
 * the sample shows that they do not fit, and every departure gets a note.
 */
final class DialectGuess {
  private static final byte[] DELIMITERS = {',', '\t', ';', '|'};
  private static final byte APOSTROPHE = '\'';
  private static final byte BACKSLASH = '\\';

  private final Sample sample;
  private final DialectOptions given;
  private final boolean withTitles;

  DialectGuess(Sample sample, DialectOptions given, boolean withTitles) {
    this.sample = sample;
    this.given = given;
    this.withTitles = withTitles;
  }

  /** The best reading. Throws when two delimiters fit and the table could not tell them apart. */
  Reading best(List<String> notes) throws InputFault {
    Reading best = given.delimiter() == null ? byDelimiter(notes) : refined(given.plain());
    Dialect dialect = best.dialect();
    if (dialect.quote() != given.quoteOrDefault()) {
      notes.add("Values are in single quotes. If those are data, add --quote '\"'.");
    }
    if (given.escape() == null && dialect.escape() != dialect.quote()) {
      notes.add("A backslash marks each quote inside quotes.");
    }
    if (dialect.padding() != Padding.NONE) {
      notes.add(
          "Every delimiter is padded, so the spaces "
              + (dialect.padding() == Padding.BOTH ? "around" : "before")
              + " values were dropped. To keep them, name the --delimiter.");
    }
    return best;
  }

  static String name(byte delimiter) {
    return switch (delimiter) {
      case ',' -> "a comma";
      case '\t' -> "a tab";
      case ';' -> "a semicolon";
      case '|' -> "a vertical bar";
      default -> Text.quoted(String.valueOf((char) delimiter));
    };
  }

  private Reading byDelimiter(List<String> notes) throws InputFault {
    List<Reading> fitting = new ArrayList<>();
    for (byte delimiter : DELIMITERS) {
      if (delimiter != given.quoteOrDefault() && sample.contains("" + (char) delimiter)) {
        Reading reading = refined(given.withDelimiter(delimiter).plain());
        if (reading.divides()) {
          fitting.add(reading);
        }
      }
    }
    if (fitting.isEmpty()) {
      return withQuoting(read(given.plain()));
    }
    if (fitting.size() > 1) {
      rank(fitting);
    }
    byte chosen = fitting.get(0).dialect().delimiter();
    if (fitting.size() > 1 && fitting.get(1).isRegular()) {
      String other = name(fitting.get(1).dialect().delimiter());
      notes.add("The delimiter is " + name(chosen) + ". If it is " + other + ", add --delimiter.");
    } else if (chosen != ',') {
      notes.add("The delimiter is " + name(chosen) + ".");
    }
    return fitting.get(0);
  }

  /**
   * Puts the best first. A wrong guess of another width fails at the table, so it may be risked.
   */
  private static void rank(List<Reading> fitting) throws InputFault {
    Comparator<Reading> evidence =
        Comparator.comparingDouble(Reading::regularity)
            .thenComparingInt(reading -> -reading.titleRows())
            .thenComparingInt(Reading::quotedFields)
            .thenComparing(reading -> reading.dialect().delimiter() == '\t')
            .thenComparing(reading -> !reading.spacedAfter())
            .thenComparingInt(Reading::numericText);
    fitting.sort(evidence.reversed());
    Reading best = fitting.get(0);
    for (Reading other : fitting.subList(1, fitting.size())) {
      if (other.width() == best.width() && evidence.compare(best, other) == 0) {
        throw InputFault.ofFile(
            "The delimiter could be "
                + name(best.dialect().delimiter())
                + " or "
                + name(other.dialect().delimiter())
                + ". Name it with --delimiter.");
      }
    }
  }

  private Reading refined(Dialect plain) {
    Reading reading = withQuoting(read(plain));
    boolean open = given.delimiter() == null && given.quoting() == Quoting.STANDARD;
    return open && sample.contains((char) plain.delimiter() + " ") ? withPadding(reading) : reading;
  }

  private Reading withQuoting(Reading plain) {
    Dialect dialect = plain.dialect();
    Reading reading = plain;
    if (given.quote() == null && dialect.delimiter() != APOSTROPHE && sample.contains("'")) {
      reading = withApostrophes(plain);
      dialect = reading.dialect();
    }
    if (given.escape() == null
        && dialect.hasQuote()
        && sample.contains("\\" + (char) dialect.quote())
        && reading.table().stream().anyMatch(SampleRow::malformed)) {
      Reading escaped = read(dialect.withQuote(dialect.quote(), BACKSLASH));
      return escaped.isRegular() ? escaped : reading;
    }
    return reading;
  }

  /** Apostrophes around a value may well be data, unless the rows only line up without them. */
  private Reading withApostrophes(Reading plain) {
    if (plain.quotedFields() > 0) {
      return plain;
    }
    Byte escape = given.escape();
    Reading other =
        read(plain.dialect().withQuote(APOSTROPHE, escape == null ? APOSTROPHE : escape));
    if (other.width() < 2 || !other.isRegular()) {
      return plain;
    }
    // A stray apostrophe at the start of one row and the end of another would swallow those
    // between.
    boolean sameRecords = other.rows().size() == plain.rows().size();
    boolean allQuoted = other.table().get(0).quoted() == other.width();
    return allQuoted || (sameRecords && !plain.isRegular()) ? other : plain;
  }

  /** One space here and there is data. It is layout when a header or many fields all have it. */
  private Reading withPadding(Reading plain) {
    Reading padded = read(plain.dialect().withPadding(Padding.LEADING));
    List<SampleRow> table = padded.table();
    if (table.isEmpty() || !table.stream().allMatch(SampleRow::alwaysSpaceAfter)) {
      return plain;
    }
    SampleRow first = table.get(0);
    boolean quotesAfterSpaces = padded.quotedFields() > plain.quotedFields();
    boolean everywhere = table.size() > 1 && first.spacesAfter() > (first.couldBeHeader() ? 0 : 1);
    if (!everywhere && !(quotesAfterSpaces && first.quoted() == first.width())) {
      return plain;
    }
    return padded.spacedBefore() ? read(plain.dialect().withPadding(Padding.BOTH)) : padded;
  }

  private Reading read(Dialect dialect) {
    return new Reading(sample, dialect, withTitles);
  }
}

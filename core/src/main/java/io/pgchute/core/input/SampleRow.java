package io.pgchute.core.input;

import io.pgchute.core.format.CsvScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** One record of the sample, as one candidate dialect reads it. */
final class SampleRow {
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+(]?\\p{Sc}?\\.?[0-9][-+0-9.,:/ TZeE%)]*");
  private static final Set<String> NO_VALUE =
      Set.of("", "-", "?", "\\n", "na", "n/a", "#n/a", "nan", "null", "nil", "none", "unknown");

  private final int offset;
  private final long line;
  private final boolean malformed;
  private final List<String> cells = new ArrayList<>();
  private int filled;
  private int quoted;
  private int spaceAfterDelimiter;
  private int textAfterDelimiter;
  private int spaceBeforeDelimiter;
  private int textBeforeDelimiter;

  SampleRow(CsvScanner record, int offset, boolean malformed) {
    this.offset = offset;
    this.line = record.line();
    this.malformed = malformed;
    int count = Math.min(record.fieldCount(), CsvScanner.MAX_FIELDS);
    for (int i = 0; i < count; i++) {
      byte[] data = record.buffer(i);
      int start = record.start(i);
      int end = record.end(i);
      cells.add(new String(data, start, end - start, StandardCharsets.UTF_8));
      filled += start < end || record.quoted(i) ? 1 : 0;
      if (record.quoted(i)) {
        quoted++;
      } else if (start < end) {
        if (i > 0 && (data[start] == ' ' || data[start - 1] == ' ')) {
          spaceAfterDelimiter++;
        } else if (i > 0) {
          textAfterDelimiter++;
        }
        if (i < count - 1 && data[end - 1] == ' ') {
          spaceBeforeDelimiter++;
        } else if (i < count - 1) {
          textBeforeDelimiter++;
        }
      }
    }
  }

  /** How far into the sample it starts. */
  int offset() {
    return offset;
  }

  long line() {
    return line;
  }

  boolean malformed() {
    return malformed;
  }

  int width() {
    return cells.size();
  }

  /** The field without the blanks around it; empty when the row has none there. */
  String cell(int index) {
    return index < cells.size() ? cells.get(index).strip() : "";
  }

  int quoted() {
    return quoted;
  }

  /** Whether it holds delimiters and nothing else. */
  boolean isEmpty() {
    return filled == 0;
  }

  /** Whether it shows nothing, though blanks or empty quotes could be values. */
  boolean looksEmpty() {
    return texts() == 0;
  }

  /** How many fields show something. */
  int texts() {
    int texts = 0;
    for (String cell : cells) {
      texts += cell.isBlank() ? 0 : 1;
    }
    return texts;
  }

  /** Whether it is as wide as the other, allowing for a delimiter at the end of either. */
  boolean linesUpWith(SampleRow other) {
    SampleRow wider = width() > other.width() ? this : other;
    int difference = Math.abs(width() - other.width());
    return difference == 0 || (difference == 1 && wider.cell(wider.width() - 1).isEmpty());
  }

  boolean isNumberOrDate(int index) {
    return NUMBER_OR_DATE.matcher(cell(index)).matches();
  }

  /** Whether the field is empty, or one of the words that stand for a missing value. */
  boolean isMissing(int index) {
    return NO_VALUE.contains(cell(index).toLowerCase(Locale.ROOT));
  }

  /** Whether it holds two or more different words and nothing else, as a header does. */
  boolean couldBeHeader() {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < width(); i++) {
      if (!cell(i).isEmpty() && (isMissing(i) || isNumberOrDate(i) || !names.add(cell(i)))) {
        return false;
      }
    }
    return names.size() > 1 && !malformed;
  }

  /** The delimiters that have a space between them and an unquoted value after them. */
  int spacesAfter() {
    return spaceAfterDelimiter;
  }

  boolean alwaysSpaceAfter() {
    return textAfterDelimiter == 0;
  }

  int spacesBefore() {
    return spaceBeforeDelimiter;
  }

  boolean alwaysSpaceBefore() {
    return textBeforeDelimiter == 0;
  }
}

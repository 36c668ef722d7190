package io.pgchute.core.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lines that seem to stand above a header. Invariant 7, every record is accounted for: they are
 * passed over only on evidence that a row of data cannot give.
 *
 * @param header the index of the header among the sample's rows
 */
record Titles(int header, Verdict verdict) {
  private static final int MAX_ROWS = 30;
  private static final int LABEL_AND_VALUE = 2;

  enum Verdict {
    /** They are no rows of the table below them. */
    CERTAIN,
    /** They are kept. If they are titles after all, the table is likely to refuse them. */
    POSSIBLE,
    /** They are laid out as a spreadsheet's title, but would load as rows without complaint. */
    AMBIGUOUS
  }

  /** The titles that start at row {@code first}, or null when that row starts the table. */
  static @Nullable Titles find(List<SampleRow> rows, int first) {
    for (int i = first + 1; i < Math.min(rows.size(), first + MAX_ROWS); i++) {
      if (!couldBeTitle(rows.get(i - 1))) {
        return null;
      }
      List<SampleRow> above = rows.subList(first, i);
      List<SampleRow> below = rows.subList(i + 1, rows.size());
      if (heads(rows.get(i), above, below)) {
        return new Titles(i, judge(rows.get(i), above, below));
      }
    }
    return null;
  }

  /** Whether a row has words over a column that holds nothing but numbers or dates. */
  static boolean standsOut(SampleRow header, List<SampleRow> below) {
    for (int column = 0; column < header.width(); column++) {
      if (!header.cell(column).isEmpty() && holdsNumbers(below, column)) {
        return header.couldBeHeader();
      }
    }
    return false;
  }

  private static boolean couldBeTitle(SampleRow row) {
    return !row.malformed()
        && !row.isNumberOrDate(0)
        && (row.texts() <= LABEL_AND_VALUE || isComment(row));
  }

  private static boolean isComment(SampleRow row) {
    return row.cell(0).startsWith("#");
  }

  /** A header says more than any title, and names every column but perhaps the row labels. */
  private static boolean heads(SampleRow header, List<SampleRow> above, List<SampleRow> below) {
    int names = header.texts();
    for (SampleRow title : above) {
      if (title.texts() >= names) {
        return false;
      }
    }
    int columns = header.cell(0).isEmpty() ? names + 1 : names;
    int balance = 0;
    for (SampleRow row : below) {
      if (!row.looksEmpty()) {
        balance += row.linesUpWith(header) && row.texts() <= columns ? 1 : -1;
      }
    }
    return balance > 0 && header.couldBeHeader();
  }

  private static Verdict judge(SampleRow header, List<SampleRow> above, List<SampleRow> below) {
    boolean fullWidth = false;
    boolean severalFields = false;
    boolean fitsTheTable = false;
    for (SampleRow title : above) {
      if (!title.looksEmpty()) {
        fullWidth |= title.width() >= header.texts();
        severalFields |= title.texts() > 1 && !isComment(title);
        fitsTheTable |= title.width() >= header.texts() && sharesNumbers(title, below);
      }
    }
    // A spreadsheet that pads a title with delimiters pads the empty row below it too.
    SampleRow last = above.get(above.size() - 1);
    boolean setApart = last.looksEmpty() && (!fullWidth || last.linesUpWith(header));
    if (standsOut(header, below) && !fitsTheTable && (setApart || !(fullWidth || severalFields))) {
      return Verdict.CERTAIN;
    }
    return fullWidth && setApart ? Verdict.AMBIGUOUS : Verdict.POSSIBLE;
  }

  private static boolean sharesNumbers(SampleRow title, List<SampleRow> below) {
    for (int column = 0; column < title.width(); column++) {
      if (title.isNumberOrDate(column) && holdsNumbers(below, column)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsNumbers(List<SampleRow> rows, int column) {
    boolean any = false;
    for (SampleRow row : rows) {
      if (row.isNumberOrDate(column)) {
        any = true;
      } else if (!row.isMissing(column)) {
        return false;
      }
    }
    return any;
  }
}

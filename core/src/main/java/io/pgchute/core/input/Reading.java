package io.pgchute.core.input;

import io.pgchute.core.format.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sample as one dialect reads it, and the evidence for that dialect. */
final class Reading {
  private final Dialect dialect;
  private final List<SampleRow> rows;
  private final @Nullable Titles titles;
  private final List<SampleRow> table = new ArrayList<>();
  private int titleRows;

  Reading(Sample sample, Dialect dialect, boolean withTitles) {
    this.dialect = dialect;
    rows = sample.rows(dialect);
    int first = 0;
    while (first < rows.size() && rows.get(first).looksEmpty()) {
      first++;
    }
    titles = withTitles ? Titles.find(rows, first) : null;
    int start =
        titles != null && titles.verdict() == Titles.Verdict.CERTAIN ? titles.header() : first;
    for (int i = first; i < rows.size(); i++) {
      if (rows.get(i).looksEmpty()) {
        continue;
      }
      if (i < start) {
        titleRows++;
      } else {
        table.add(rows.get(i));
      }
    }
  }

  Dialect dialect() {
    return dialect;
  }

  List<SampleRow> rows() {
    return rows;
  }

  @Nullable Titles titles() {
    return titles;
  }

  int titleRows() {
    return titleRows;
  }

  /** The rows that show something, from the header or the first row of data on. */
  List<SampleRow> table() {
    return table;
  }

  int width() {
    return table.isEmpty() ? 1 : table.get(0).width();
  }

  /** Whether the delimiter divides the first row and most others. */
  boolean divides() {
    int divided = 0;
    for (SampleRow row : table) {
      divided += row.width() > 1 ? 1 : 0;
    }
    return width() > 1 && 2 * divided > table.size();
  }

  /** The share of rows that are well formed and as wide as the first. Titles count against it. */
  double regularity() {
    int regular = 0;
    for (SampleRow row : table) {
      regular += !row.malformed() && row.linesUpWith(table.get(0)) ? 1 : 0;
    }
    return regular == 0 ? 0 : (double) regular / (table.size() + titleRows);
  }

  /** Whether every row of the table is well formed and as wide as the first. */
  boolean isRegular() {
    return table.stream().allMatch(row -> !row.malformed() && row.linesUpWith(table.get(0)));
  }

  int quotedFields() {
    return table.stream().mapToInt(SampleRow::quoted).sum();
  }

  /** How many characters fall into fields that are whole numbers or dates. */
  int numericText() {
    int length = 0;
    for (SampleRow row : table) {
      for (int i = 0; i < row.width(); i++) {
        length += row.isNumberOrDate(i) ? row.cell(i).length() : 0;
      }
    }
    return length;
  }

  /** Whether a space follows each delimiter, as it does in prose and in padded files. */
  boolean spacedAfter() {
    return table.stream().allMatch(SampleRow::alwaysSpaceAfter)
        && table.stream().anyMatch(row -> row.spacesAfter() > 0);
  }

  boolean spacedBefore() {
    return table.stream().allMatch(SampleRow::alwaysSpaceBefore)
        && table.stream().anyMatch(row -> row.spacesBefore() > 0);
  }
}

package io.pgchute.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Adds bad rows to lineitem's CSV. They are added and not swapped in, so a load that sets exactly
 * those aside leaves the same table as the clean one.
 */
final class BadRows {
  private static final int LINE_NUMBER = 3;
  private static final int QUANTITY = 4;
  private static final int SHIP_DATE = 10;

  /** Makes the bad row of that number from the good row before it. */
  interface Spoiler {
    String spoil(String row, long number);
  }

  private BadRows() {}

  /** Copies the file, with one bad row after every so many good ones. */
  static void add(Path from, int every, Spoiler spoiler, Path to) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(from);
        Writer out = Files.newBufferedWriter(to)) {
      long rows = 0;
      for (String row = in.readLine(); row != null; row = in.readLine()) {
        out.append(row).append('\n');
        if (++rows % every == 0) {
          out.append(spoiler.spoil(row, rows / every)).append('\n');
        }
      }
    }
  }

  /** In turn: a word for a number, a day that no month has, too few fields, and too many. */
  static String malformed(String row, long number) {
    return switch ((int) (number % 4)) {
      case 0 -> with(row, QUANTITY, "q" + number);
      case 1 -> with(row, SHIP_DATE, (1992 + number % 7) + "-02-30");
      case 2 -> row.substring(0, row.indexOf('.'));
      default -> row + ",extra";
    };
  }

  /** In turn: a key that the row before has, and a new key with a quantity that CHECK refuses. */
  static String violation(String row, long number) {
    return number % 2 == 0 ? row : with(with(row, LINE_NUMBER, "-" + number), QUANTITY, "0");
  }

  private static String with(String row, int field, String value) {
    String[] fields = row.split(",", field + 2);
    fields[field] = value;
    return String.join(",", fields);
  }
}

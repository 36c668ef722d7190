package io.pgchute.core.batch;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The physical line of each row of a batch. Only breaks in the count are kept, so the usual batch
 * needs one entry.
 */
public final class RowLines {
  private int[] rows = new int[2];
  private long[] lines = new long[2];
  private int breaks;

  void add(int row, long line) {
    if (breaks > 0 && line - lines[breaks - 1] == row - rows[breaks - 1]) {
      return;
    }
    if (breaks == rows.length) {
      rows = Arrays.copyOf(rows, breaks * 2);
      lines = Arrays.copyOf(lines, breaks * 2);
    }
    rows[breaks] = row;
    lines[breaks++] = line;
  }

  /** Gives the rows from {@code row} on the lines of {@code count} rows of another batch. */
  public void add(int row, RowLines other, int first, int count) {
    int at = other.entryOf(first);
    add(row, other.lines[at] + first - other.rows[at]);
    for (at++; at < other.breaks && other.rows[at] < first + count; at++) {
      add(row + other.rows[at] - first, other.lines[at]);
    }
  }

  public int breaks() {
    return breaks;
  }

  public boolean isEmpty() {
    return breaks == 0;
  }

  /** The line of a row, counted from 0 within the batch. */
  public long lineOf(int row) {
    int at = entryOf(row);
    return lines[at] + row - rows[at];
  }

  private int entryOf(int row) {
    int found = Arrays.binarySearch(rows, 0, breaks, row);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** The bytes that {@link #writeTo} takes, which is also about what this takes in memory. */
  public int size() {
    return Integer.BYTES + breaks * (Integer.BYTES + Long.BYTES);
  }

  public void writeTo(ByteBuffer out) {
    out.putInt(breaks);
    for (int i = 0; i < breaks; i++) {
      out.putInt(rows[i]).putLong(lines[i]);
    }
  }

  public static RowLines readFrom(ByteBuffer in) {
    RowLines read = new RowLines();
    for (int left = in.getInt(); left > 0; left--) {
      read.add(in.getInt(), in.getLong());
    }
    return read;
  }
}

package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/** Splits the rows that follow the header of a COPY binary file. */
public final class CopyBinarySplitter extends PlainSplitter {
  private static final int NOT_WHOLE = -1;

  private boolean damaged;

  @Override
  public void takeAll(byte[] data, int from, int to, int limit) {
    int end = from;
    int rows = 0;
    for (int next = rowEnd(data, end, to); next != NOT_WHOLE; next = rowEnd(data, end, to)) {
      end = next;
      rows++;
    }
    took(end, rows, rows);
  }

  @Override
  public int takeOne(byte[] data, int from, int limit) {
    damaged = false;
    int end = rowEnd(data, from, limit);
    if (end == NOT_WHOLE) {
      took(from, 0, 0);
      return limit;
    }
    took(end, 1, 1);
    return end;
  }

  @Override
  public int endMarker(byte[] data, int from, int limit) {
    boolean trailer =
        limit - from >= Short.BYTES && CopyBinary.shortAt(data, from) == CopyBinary.NOTHING;
    return trailer ? Short.BYTES : 0;
  }

  @Override
  public @Nullable String damage() {
    return damaged ? "The row has a negative field count or length: the file is damaged." : null;
  }

  @Override
  public String afterEnd(byte b) {
    return "Data follows the trailer, and would be lost. If files were joined, name each by itself.";
  }

  /** COPY does without the trailer, but only it tells a whole file from one cut between rows. */
  @Override
  public String cutShort(int left) {
    return left == 0
        ? "The trailer is missing: the file is cut short."
        : "The file ends inside this row: it is cut short or damaged.";
  }

  private int rowEnd(byte[] data, int from, int limit) {
    if (limit - from < Short.BYTES) {
      return NOT_WHOLE;
    }
    int fields = CopyBinary.shortAt(data, from);
    if (fields < 0) {
      damaged = true;
      return NOT_WHOLE;
    }
    int at = from + Short.BYTES;
    for (int i = 0; i < fields; i++) {
      if (limit - at < Integer.BYTES) {
        return NOT_WHOLE;
      }
      int length = CopyBinary.intAt(data, at);
      at += Integer.BYTES;
      if (length < CopyBinary.NOTHING || length > limit - at) {
        damaged = length < 0;
        return NOT_WHOLE;
      }
      at += Math.max(length, 0);
    }
    return at;
  }
}

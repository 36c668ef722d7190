package io.pgchute.core.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Cuts lines of COPY text into fields, and undoes their escapes. */
public final class CopyTextScanner extends SpanScanner {
  private static final long BACKSLASHES = Words.repeat((byte) '\\');
  private static final int LAST_SLOT = CsvScanner.MAX_FIELDS;

  private final Lines syntax = new Lines(true);
  private final byte delimiter;
  private final long delimiters;
  private final byte[][] nulls;

  /**
   * COPY compares a field with the null text before it undoes escapes, so those stay as written.
   */
  public CopyTextScanner(byte delimiter, List<String> nullTexts) {
    super(LAST_SLOT + 1);
    this.delimiter = delimiter;
    this.delimiters = Words.repeat(delimiter);
    this.nulls =
        nullTexts.stream().map(t -> t.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
  }

  /** The index of the first backslash from there on, or {@code end}. */
  public static int nextBackslash(byte[] data, int from, int end) {
    return Words.indexOf(BACKSLASHES, data, from, end);
  }

  @Override
  int scan(byte[] data, int from, int limit) {
    int lineFeed = syntax.lineFeed(data, from, limit);
    int end = syntax.textEnd(data, from, lineFeed);
    addLines(syntax.physicalLines() - 1);
    int fields = 0;
    int start = from;
    do {
      int slot = Math.min(fields++, LAST_SLOT);
      int stop = Words.indexOf(delimiters, BACKSLASHES, Words.CR, data, start, end);
      if (stop == end || data[stop] == delimiter) {
        setBare(slot, start, stop);
      } else {
        stop = escapedField(slot, data, start, stop, end);
      }
      start = stop + 1;
    } while (start <= end);
    setCount(fields);
    return lineFeed + 1;
  }

  /** Returns the index of the delimiter or line end after the field. */
  private int escapedField(int slot, byte[] data, int start, int firstSpecial, int end) {
    int stop = firstSpecial;
    while (stop < end && data[stop] != delimiter) {
      if (data[stop] == '\r') {
        blame(slot, "A carriage return stands inside the line. COPY text writes it as \\r.");
      } else if (stop + 1 == end) {
        break; // COPY drops a backslash that ends the input.
      } else if (data[++stop] == '.') {
        blame(slot, "The end marker \\. must be alone on its line. A backslash is written \\\\.");
      }
      stop = Words.indexOf(delimiters, BACKSLASHES, Words.CR, data, stop + 1, end);
    }
    if (slot == LAST_SLOT || isNull(data, start, stop)) {
      setBare(slot, start, stop);
    } else {
      int copy = scratch.size();
      scratch.room(stop - start);
      for (int i = start; i < stop; ) {
        int backslash = nextBackslash(data, i, stop);
        scratch.put(data, i, backslash);
        i = backslash < stop ? unescape(data, backslash + 1, stop) : stop;
      }
      setCopied(slot, copy);
    }
    return stop < end && data[stop] != delimiter ? end : stop;
  }

  /** Writes what a backslash and the bytes from {@code at} on stand for, and moves past them. */
  private int unescape(byte[] data, int at, int end) {
    byte c = data[at];
    if (c >= '0' && c <= '7') {
      return number(data, at, Math.min(at + 3, end), 8);
    }
    if (c == 'x' && at + 1 < end && Character.digit(data[at + 1], 16) >= 0) {
      return number(data, at + 1, Math.min(at + 3, end), 16);
    }
    int letter = "bfnrtv".indexOf(c);
    scratch.put(letter < 0 ? c : "\b\f\n\r\t\013".charAt(letter));
    return at + 1;
  }

  private int number(byte[] data, int from, int end, int radix) {
    int value = 0;
    int i = from;
    while (i < end && Character.digit(data[i], radix) >= 0) {
      value = value * radix + Character.digit(data[i++], radix);
    }
    scratch.put(value);
    return i;
  }

  private boolean isNull(byte[] data, int start, int end) {
    for (byte[] text : nulls) {
      if (Arrays.equals(text, 0, text.length, data, start, end)) {
        return true;
      }
    }
    return false;
  }
}

package io.pgchute.core.encode;

import java.util.Arrays;

/**
 * An array in braces, of up to six dimensions, if its element's encoder takes every element. The
 * value is a header, a length and a lower bound for each dimension, and the elements as fields.
 * Bounds, empty rows and backslashes outside quotes are the server's, as its versions differ there.
 */
final class ArrayEncoder extends BaseEncoder {
  private static final int MAX_DIMENSIONS = 6;

  /** No text this short has more elements than the server can hold. */
  private static final int SURE_LENGTH = 32 << 20;

  private static final int BAD = -1;

  private final int elementOid;
  private final FieldEncoder element;
  private final RowBuffer unescaped = new RowBuffer(64);

  /** The length of each dimension, which its first row sets. */
  private final int[] lengths = new int[MAX_DIMENSIONS];

  private int dimensions;
  private boolean hasNull;

  ArrayEncoder(long elementOid, FieldEncoder element) {
    this.elementOid = (int) elementOid;
    this.element = element;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    boolean empty = end - start == 2 && in[start] == '{' && in[start + 1] == '}';
    int opened = 0;
    for (int p = start; p < end && in[p] == '{'; p = Bytes.skipSpaces(in, p + 1, end)) {
      opened++;
    }
    if (opened == 0 || opened > MAX_DIMENSIONS || end - start > SURE_LENGTH) {
      return false;
    }
    dimensions = empty ? 0 : opened;
    hasNull = false;
    Arrays.fill(lengths, 0);
    int field = out.size();
    out.putInt(0);
    out.putInt(dimensions);
    out.putInt(0);
    out.putInt(elementOid);
    for (int i = 0; i < dimensions; i++) {
      out.putInt(0);
      out.putInt(1);
    }
    if (!empty && row(0, in, start, end, out) != end) {
      out.truncate(field);
      return false;
    }
    byte[] to = out.array();
    Bytes.setInt(to, field, out.size() - field - 4);
    Bytes.setInt(to, field + 8, hasNull ? 1 : 0);
    for (int i = 0; i < dimensions; i++) {
      Bytes.setInt(to, field + 16 + 8 * i, lengths[i]);
    }
    return true;
  }

  /** Each of these returns the place after what it read, or {@link #BAD}. */
  private int row(int level, byte[] in, int at, int end, RowBuffer out) {
    if (in[at] != '{') {
      return BAD;
    }
    int count = 0;
    int p = at;
    do {
      p = item(level, in, Bytes.skipSpaces(in, p + 1, end), end, out);
      p = p == BAD ? end : Bytes.skipSpaces(in, p, end);
      count++;
    } while (p < end && in[p] == ',');
    if (p == end || in[p] != '}' || (lengths[level] != 0 && lengths[level] != count)) {
      return BAD;
    }
    lengths[level] = count;
    return p + 1;
  }

  private int item(int level, byte[] in, int at, int end, RowBuffer out) {
    if (at == end) {
      return BAD;
    }
    if (level + 1 < dimensions) {
      return row(level + 1, in, at, end, out);
    }
    return in[at] == '"' ? quoted(in, at + 1, end, out) : bare(in, at, end, out);
  }

  private int quoted(byte[] in, int at, int end, RowBuffer out) {
    unescaped.truncate(0);
    int copied = at;
    int p = at;
    while (p < end && in[p] != '"') {
      if (in[p] == '\\') {
        // An escape inside a character would join bytes that the server refuses as they stand.
        if (p + 1 == end || in[p + 1] < 0) {
          return BAD;
        }
        unescaped.putBytes(in, copied, p);
        copied = ++p;
      }
      p++;
    }
    if (p == end) {
      return BAD;
    }
    if (copied == at) {
      return element.encode(in, at, p, out) ? p + 1 : BAD;
    }
    unescaped.putBytes(in, copied, p);
    return element.encode(unescaped.array(), 0, unescaped.size(), out) ? p + 1 : BAD;
  }

  private int bare(byte[] in, int at, int end, RowBuffer out) {
    int stop = at;
    for (int p = at; p < end && in[p] != ',' && in[p] != '}'; p++) {
      if (in[p] == '"' || in[p] == '\\' || in[p] == '{' || (in[p] >= 0 && in[p] < ' ')) {
        return BAD;
      }
      stop = in[p] == ' ' ? stop : p + 1;
    }
    if (stop - at == 4 && Bytes.startsWithWord(in, at, stop, "null")) {
      hasNull = true;
      out.putInt(-1);
      return stop;
    }
    return stop > at && element.encode(in, at, stop, out) ? stop : BAD;
  }
}

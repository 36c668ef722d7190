package io.pgchute.core.encode;

/** bytea: {@code \x} and pairs of hexadecimal digits, or ASCII with backslash escapes. */
final class ByteaEncoder extends BaseEncoder {
  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    boolean hex = end - start >= 2 && in[start] == '\\' && in[start + 1] == 'x';
    return hex ? encodeHex(in, start + 2, end, out) : encodeEscaped(in, start, end, out);
  }

  private static boolean encodeHex(byte[] in, int start, int end, RowBuffer out) {
    if ((end - start) % 2 != 0) {
      return false;
    }
    int length = (end - start) / 2;
    byte[] to = out.room(4 + length);
    int at = out.size() + 4;
    for (int i = 0; i < length; i++) {
      int value = Bytes.hexPair(in, start + 2 * i);
      if (value < 0) {
        return false;
      }
      to[at + i] = (byte) value;
    }
    out.closeField(length);
    return true;
  }

  /** Bytes beyond ASCII are declined, because COPY stores them in the database's encoding. */
  private static boolean encodeEscaped(byte[] in, int start, int end, RowBuffer out) {
    byte[] to = out.room(4 + end - start);
    int at = out.size() + 4;
    int length = 0;
    int p = start;
    while (p < end) {
      int value = in[p++];
      if (value <= 0) {
        return false;
      }
      if (value == '\\' && p < end && in[p] == '\\') {
        p++;
      } else if (value == '\\') {
        value = end - p < 3 ? -1 : octal(in, p);
        p += 3;
      }
      if (value < 0) {
        return false;
      }
      to[at + length++] = (byte) value;
    }
    out.closeField(length);
    return true;
  }

  /** The byte that three octal digits spell, or -1. */
  private static int octal(byte[] in, int at) {
    int high = in[at] - '0';
    int middle = in[at + 1] - '0';
    int low = in[at + 2] - '0';
    return (high & ~3) == 0 && ((middle | low) & ~7) == 0 ? high << 6 | middle << 3 | low : -1;
  }
}

package io.pgchute.core.encode;

/** smallint, integer and bigint: an optional sign and decimal digits. */
final class IntegerEncoder extends BaseEncoder {
  /** Any number of this many digits fits 64 bits without a sign. */
  private static final int MAX_DIGITS = 19;

  private final int width;
  private final long max;

  /** For a type of {@code width} bytes. */
  IntegerEncoder(int width) {
    this.width = width;
    this.max = -1L >>> (65 - 8 * width);
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    int length = end - start;
    if (length > 0 && length <= Long.BYTES) {
      int value = Bytes.digits(Bytes.word(in, start), length);
      if (value >= 0 && value <= max) {
        put(value, out);
        return true;
      }
    }
    return encodeSignedOrLong(in, start, end, out);
  }

  private boolean encodeSignedOrLong(byte[] in, int start, int end, RowBuffer out) {
    int p = Bytes.skipSign(in, start, end);
    if (p == end || end - p > MAX_DIGITS) {
      return false;
    }
    long magnitude = 0;
    do {
      int digit = (char) (in[p] - '0');
      if (digit > 9) {
        return false;
      }
      magnitude = magnitude * 10 + digit;
    } while (++p != end);
    boolean negative = in[start] == '-';
    if ((magnitude & ~max) != 0 && !(negative && magnitude == max + 1)) {
      return false;
    }
    put(negative ? -magnitude : magnitude, out);
    return true;
  }

  private void put(long value, RowBuffer out) {
    if (width == Integer.BYTES) {
      out.putIntField((int) value);
    } else {
      Bytes.setLong(out.room(12), out.size() + 4, value << (64 - 8 * width));
      out.closeField(width);
    }
  }
}

package io.pgchute.core.encode;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;

/** real and double precision: decimal digits with an optional point and exponent. */
final class FloatEncoder implements FieldEncoder {
  /** With more, the parser may need its slow path, which allocates. */
  private static final int MAX_DIGITS = 19;

  private static final int MAX_LENGTH = 64;
  private static final int NO_EXPONENT = Integer.MIN_VALUE;

  private final boolean single;

  /** Values from ten to the minus this to ten to this neither overflow nor underflow. */
  private final int safeExponent;

  /** For a type of {@code width} bytes. */
  FloatEncoder(int width) {
    single = width == Float.BYTES;
    safeExponent = single ? 37 : 307;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (end - start > MAX_LENGTH || !isUsual(in, start, end)) {
      return false;
    }
    if (single) {
      // Parsed directly: going through a double would round twice.
      out.putIntField(Float.floatToRawIntBits(JavaFloatParser.parseFloat(in, start, end - start)));
    } else {
      out.putLongField(
          Double.doubleToRawLongBits(JavaDoubleParser.parseDouble(in, start, end - start)));
    }
    return true;
  }

  /** Java's grammar is wider than the server's ({@code 1d}), and it does not check the range. */
  private boolean isUsual(byte[] in, int start, int end) {
    int first = Bytes.skipSign(in, start, end);
    int point = Bytes.skipDigits(in, first, end);
    boolean hasPoint = point < end && in[point] == '.';
    int last = hasPoint ? Bytes.skipDigits(in, point + 1, end) : point;
    int exponent = last == end ? 0 : exponent(in, last, end);
    if (last - first == (hasPoint ? 1 : 0) || exponent == NO_EXPONENT) {
      return false;
    }
    while (first < last && (in[first] == '0' || first == point)) {
      first++;
    }
    int digits = last - first - (hasPoint && first < point ? 1 : 0);
    int magnitude = exponent + point - first - (first < point ? 1 : 0);
    return digits <= MAX_DIGITS && Math.abs(magnitude) <= safeExponent;
  }

  private static int exponent(byte[] in, int at, int end) {
    int p = Bytes.skipSign(in, at + 1, end);
    if ((in[at] | 0x20) != 'e' || p == end || end - p > 3 || Bytes.skipDigits(in, p, end) != end) {
      return NO_EXPONENT;
    }
    int value = (int) Bytes.number(in, p, end);
    return in[at + 1] == '-' ? -value : value;
  }
}

package io.pgchute.core.encode;

/** real and double precision: up to 19 significant digits, an optional point and an exponent. */
final class FloatEncoder extends BaseEncoder {
  /** Any number of this many digits fits 64 bits without a sign. */
  private static final int MAX_DIGITS = 19;

  private static final int MAX_LENGTH = 64;
  private static final int NO_EXPONENT = Integer.MIN_VALUE;

  private final FloatFormat format;

  FloatEncoder(FloatFormat format) {
    this.format = format;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    int first = Bytes.skipSign(in, start, end);
    int point = Bytes.skipDigits(in, first, end);
    boolean hasPoint = point < end && in[point] == '.';
    int last = hasPoint ? Bytes.skipDigits(in, point + 1, end) : point;
    int decimals = hasPoint ? last - point - 1 : 0;
    int exponent = last == end ? 0 : exponent(in, last, end);
    if (end - start > MAX_LENGTH || point - first + decimals == 0 || exponent == NO_EXPONENT) {
      return false;
    }
    long number = 0;
    int digits = 0;
    for (int p = first; p < last; p++) {
      if (p != point && (digits > 0 || in[p] != '0')) {
        number = number * 10 + (in[p] - '0');
        digits++;
      }
    }
    int power = exponent - decimals;
    if (digits > MAX_DIGITS || !format.holds(power + digits - 1)) {
      return false;
    }
    put(digits == 0 ? 0 : format.nearest(number, power), in[start] == '-', out);
    return true;
  }

  private void put(long bits, boolean negative, RowBuffer out) {
    if (format == FloatFormat.SINGLE) {
      out.putIntField((int) bits | (negative ? Integer.MIN_VALUE : 0));
    } else {
      out.putLongField(bits | (negative ? Long.MIN_VALUE : 0));
    }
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

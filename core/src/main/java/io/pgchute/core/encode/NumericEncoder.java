package io.pgchute.core.encode;

/**
 * numeric: decimal digits with an optional sign and point. The value is a header (count of groups,
 * weight of the first, sign, scale) and groups of four digits, counted outwards from the point.
 * Surplus decimals are sent too, and the server rounds them as it does for text.
 */
final class NumericEncoder extends BaseEncoder {
  private static final int HEADER = 8;
  private static final int NEGATIVE = 0x4000;
  private static final int MAX_LENGTH = 1000;

  private final int maxWholeDigits;
  private final int minScale;
  private final int maxScale;

  // The short path takes what needs no rounding and fits two whole groups and one of decimals.
  private final int shortDigits;
  private final int shortScale;

  private NumericEncoder(int maxWholeDigits, int minScale, int maxScale) {
    this.maxWholeDigits = maxWholeDigits;
    this.minScale = minScale;
    this.maxScale = maxScale;
    this.shortDigits = Math.min(maxWholeDigits, 8);
    this.shortScale = Math.min(maxScale, 4);
  }

  static FieldEncoder forTypmod(int typmod) {
    if (typmod < 0) {
      return new NumericEncoder(MAX_LENGTH, 0, MAX_LENGTH);
    }
    int precision = (typmod - 4) >> 16;
    int scale = (typmod - 4) & 0x7ff;
    // A negative scale is stored as one above 1000, so this leaves that to the server too.
    return scale > precision ? Encoders.NONE : new NumericEncoder(precision - scale, scale, scale);
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    int first = start;
    long word = Bytes.word(in, first);
    int sign = 0;
    if ((byte) word == '-' && first < end) {
      sign = NEGATIVE;
      word = Bytes.word(in, ++first);
    }
    int digits = Math.min(Bytes.leadingDigits(word), end - first);
    int point = first + digits;
    if (digits > 0 && digits <= shortDigits) {
      long whole = Bytes.wholeGroups(word, digits);
      if (point == end) {
        putShort(whole, sign, minScale, out);
        return true;
      }
      int scale = end - point - 1;
      int fraction =
          in[point] == '.' && scale <= shortScale
              ? Bytes.fractionGroup(Bytes.word(in, point + 1), scale)
              : -1;
      if (fraction >= 0) {
        putShort(whole | (long) fraction << 16, sign, Math.max(scale, minScale), out);
        return true;
      }
    }
    return end - start <= MAX_LENGTH
        && encodeAny(in, Bytes.skipSign(in, start, end), end, sign, out);
  }

  private boolean encodeAny(byte[] in, int first, int end, int sign, RowBuffer out) {
    int point = Bytes.skipDigits(in, first, end);
    int scale = Math.max(0, end - point - 1);
    boolean plain =
        point == end || (in[point] == '.' && Bytes.skipDigits(in, point + 1, end) == end);
    return plain && point - first + scale > 0 && encodeLong(in, first, point, scale, sign, out);
  }

  /** Leaves out groups of zeros at either end, since the server reads each group with a call. */
  private static void putShort(long groups, int sign, int scale, RowBuffer out) {
    int leading = Long.numberOfLeadingZeros(groups) >> 4;
    int count = Math.max(0, 4 - leading - (Long.numberOfTrailingZeros(groups) >> 4));
    byte[] to = out.room(4 + HEADER + 8);
    int at = out.size() + 4;
    Bytes.setLong(to, at, header(count, 1 - leading, sign, scale));
    Bytes.setLong(to, at + HEADER, groups << (leading * 16));
    out.closeField(HEADER + 2 * count);
  }

  private boolean encodeLong(byte[] in, int start, int point, int scale, int sign, RowBuffer out) {
    int first = start;
    while (first < point && in[first] == '0') {
      first++;
    }
    int wholeDigits = point - first;
    if (wholeDigits > maxWholeDigits
        || (wholeDigits == maxWholeDigits && scale > maxScale && roundsOver(in, first, point))) {
      return false;
    }
    int wholeGroups = (wholeDigits + 3) / 4;
    int count = wholeGroups + (scale + 3) / 4;
    byte[] to = out.room(4 + HEADER + 2 * count);
    int at = out.size() + 4;
    Bytes.setLong(to, at, header(count, wholeGroups - 1, sign, Math.max(scale, minScale)));
    for (int i = 0; i < count; i++) {
      int from = point + 4 * (i - wholeGroups) + (i < wholeGroups ? 0 : 1);
      int group = 0;
      for (int p = from; p < from + 4; p++) {
        group = group * 10 + (p >= first && p <= point + scale ? in[p] - '0' : 0);
      }
      Bytes.setShort(to, at + HEADER + 2 * i, group);
    }
    out.closeField(HEADER + 2 * count);
    return true;
  }

  /** Whether rounding to the column's scale carries into one more whole digit. */
  private boolean roundsOver(byte[] in, int first, int point) {
    for (int p = first; p <= point + maxScale; p++) {
      if (p != point && in[p] != '9') {
        return false;
      }
    }
    return in[point + maxScale + 1] >= '5';
  }

  private static long header(int count, int weight, int sign, int scale) {
    return (long) count << 48 | (weight & 0xffffL) << 32 | (long) sign << 16 | scale;
  }
}

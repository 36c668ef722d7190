package io.pgchute.core.write.partition;

/** A {@code numeric}, which travels as digits of base 10,000 and the weight of the first. */
final class NumericKey implements KeyType {
  private static final int HEADER = 8;
  private static final int BASE = 10_000;
  private static final int[] UNITS = {BASE, 1000, 100, 10};
  private static final int WEIGHT_BIAS = 1 << 20;

  /** The first byte of a key. */
  private enum Kind {
    LEAST,
    NEGATIVE,
    ZERO,
    POSITIVE,
    GREATEST,
    NAN
  }

  private final int typmod;

  // The latest value. Digit 0 is room for a carry, and has this weight.
  private int[] digits = new int[16];
  private int weight;
  private int first;
  private int end;
  private Kind kind = Kind.ZERO;

  NumericKey(int typmod) {
    this.typmod = typmod;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The kinds are declared in their order, and no key is stored.
  public boolean append(byte[] in, int at, int length, SortKey out) {
    if (length < HEADER || length != HEADER + 2 * unsigned(in, at)) {
      return false;
    }
    kind =
        switch (unsigned(in, at + 4)) {
          case 0 -> read(in, at) ? Kind.POSITIVE : Kind.ZERO;
          case 0x4000 -> read(in, at) ? Kind.NEGATIVE : Kind.ZERO;
          case 0xd000 -> Kind.GREATEST;
          case 0xf000 -> Kind.LEAST;
          default -> Kind.NAN;
        };
    out.put(kind.ordinal(), 1);
    if (hasDigits()) {
      int flip = kind == Kind.NEGATIVE ? -1 : 0;
      out.put((weight - first + WEIGHT_BIAS) ^ flip, 3);
      for (int i = first; i < end; i++) {
        out.put((digits[i] + 1) ^ flip, 2);
      }
      out.put(flip, 2);
    }
    return true;
  }

  @Override
  public long hash(SortKey key, KeyHash hash) {
    if (!hasDigits()) {
      return kind == Kind.ZERO ? KeyHash.SEED - 1 : KeyHash.SEED;
    }
    key.clear();
    for (int i = first; i < end; i++) {
      key.put(Short.reverseBytes((short) digits[i]), 2);
    }
    return hash.of(key.bytes(), key.size()) ^ (weight - first);
  }

  private boolean hasDigits() {
    return kind == Kind.POSITIVE || kind == Kind.NEGATIVE;
  }

  /** Returns whether any digit is left. */
  private boolean read(byte[] in, int at) {
    end = unsigned(in, at) + 1;
    weight = (short) unsigned(in, at + 2) + 1;
    digits = digits.length < end ? new int[end] : digits;
    digits[0] = 0;
    for (int i = 1; i < end; i++) {
      digits[i] = unsigned(in, at + HEADER + 2 * (i - 1));
    }
    cut(unsigned(in, at + 6), false);
    if (typmod >= Integer.BYTES) {
      // The scale is the typmod's last eleven bits, signed.
      cut(((typmod - Integer.BYTES) << 21) >> 21, true);
    }
    first = 0;
    while (first < end && digits[first] == 0) {
      first++;
    }
    while (end > first && digits[end - 1] == 0) {
      end--;
    }
    return first < end;
  }

  private void cut(int scale, boolean round) {
    int kept = (weight + 1) * UNITS.length + scale;
    int last = kept / UNITS.length;
    if (kept < 0) {
      end = 0;
    } else if (last < end) {
      int unit = UNITS[kept % UNITS.length];
      int rest = digits[last] % unit;
      digits[last] += round && 2 * rest >= unit ? unit - rest : -rest;
      end = last + 1;
      for (int i = last; i > 0 && digits[i] >= BASE; i--) {
        digits[i] -= BASE;
        digits[i - 1]++;
      }
    }
  }

  private static int unsigned(byte[] in, int at) {
    return (int) SortKey.number(in, at, 2) & 0xffff;
  }
}

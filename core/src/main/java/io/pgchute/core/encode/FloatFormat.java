package io.pgchute.core.encode;

import java.math.BigInteger;

/**
 * Rounds a decimal to the nearest float by Eisel and Lemire's method: one wide multiplication by a
 * power of five. Parsers that are at hand allocate for values as plain as 192093.25.
 */
enum FloatFormat {
  SINGLE(23, Float.MAX_EXPONENT, 37, -17, 10),
  DOUBLE(52, Double.MAX_EXPONENT, 307, -4, 23);

  private static final int MIN_POWER = -325;
  private static final int MAX_POWER = 307;

  /** The leading 128 bits of each power of five, the high word first. */
  private static final long[] FIVES = fives();

  private final int fractionBits;
  private final int bias;
  private final int maxMagnitude;

  // Only with a power of ten in this range can 64 bits of digits lie halfway between two floats.
  private final int minTiePower;
  private final int maxTiePower;

  FloatFormat(int fractionBits, int bias, int maxMagnitude, int minTiePower, int maxTiePower) {
    this.fractionBits = fractionBits;
    this.bias = bias;
    this.maxMagnitude = maxMagnitude;
    this.minTiePower = minTiePower;
    this.maxTiePower = maxTiePower;
  }

  /** Whether every number whose first digit stands for this power of ten is a normal float. */
  boolean holds(int magnitude) {
    return Math.abs(magnitude) <= maxMagnitude;
  }

  /** The bits for unsigned {@code digits}, not zero, times ten to the power, which it holds. */
  long nearest(long digits, int power) {
    int zeros = Long.numberOfLeadingZeros(digits);
    long factor = digits << zeros;
    int index = 2 * (power - MIN_POWER);
    long high = multiplyHigh(factor, FIVES[index]);
    long low = factor * FIVES[index];
    long unused = -1L >>> (fractionBits + 3);
    if ((high & unused) == unused) {
      // Only here can the power's low word carry into the bits that are kept.
      long rest = multiplyHigh(factor, FIVES[index + 1]);
      low += rest;
      high += Long.compareUnsigned(low, rest) < 0 ? 1 : 0;
    }
    int top = (int) (high >>> 63);
    int dropped = top + 61 - fractionBits;
    long kept = high >>> dropped;
    boolean tie =
        low >>> 1 == 0 && kept << dropped == high && power >= minTiePower && power <= maxTiePower;
    long rounded = (tie && (kept & 2) == 0 ? kept : kept + 1) >>> 1;
    // 217706 / 65536 is the binary logarithm of ten.
    long exponent = ((217_706L * power) >> 16) + 63 + top - zeros + bias;
    // The leading bit adds one to the exponent, or two if rounding carried into it.
    return ((exponent - 1) << fractionBits) + rounded;
  }

  /** The high word of an unsigned product. */
  private static long multiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
  }

  private static long[] fives() {
    long[] words = new long[2 * (MAX_POWER - MIN_POWER + 1)];
    for (int power = MIN_POWER; power <= MAX_POWER; power++) {
      BigInteger exact = BigInteger.valueOf(5).pow(Math.abs(power));
      BigInteger scaled =
          power < 0
              ? BigInteger.ONE.shiftLeft(exact.bitLength() + 127).divide(exact)
              : exact.shiftLeft(128 - exact.bitLength());
      // Rounded up, the inverse of a power that fits one word gives exact products for ties.
      if (power < 0 && exact.bitLength() <= Long.SIZE) {
        scaled = scaled.add(BigInteger.ONE);
      }
      words[2 * (power - MIN_POWER)] = scaled.shiftRight(Long.SIZE).longValue();
      words[2 * (power - MIN_POWER) + 1] = scaled.longValue();
    }
    return words;
  }
}

package io.pgchute.core.write.partition;

/**
 * The hash of hash partitioning: Bob Jenkins's lookup3 as a little-endian PostgreSQL seeds and
 * feeds it. Stored rows depend on it, so no release of the server can change it.
 */
final class KeyHash {
  static final long SEED = 0x7A5B22367996DCFDL;

  private static final int START = 0x9e3779b9 + 3923095;
  private static final int BLOCK = 12;

  private final byte[] word = new byte[Integer.BYTES];
  private int a;
  private int b;
  private int c;

  /** Adds one column's hash to the row's. */
  static long combine(long row, long column) {
    return row ^ (column + 0x49a0f4dd15e5a8e3L + (row << 54) + (row >>> 7));
  }

  /** Equal integers hash alike, whatever their width. */
  long of(long value) {
    int high = (int) (value >> Integer.SIZE);
    int folded = (int) value ^ (value >= 0 ? high : ~high);
    for (int i = 0; i < word.length; i++) {
      word[i] = (byte) (folded >> (i * Byte.SIZE));
    }
    return of(word, word.length);
  }

  long of(byte[] in, int length) {
    c = START + length;
    a = c + (int) (SEED >>> Integer.SIZE);
    b = c + (int) SEED;
    stir(4, 6, 8);
    stir(16, 19, 4);
    int at = 0;
    for (; length - at >= BLOCK; at += BLOCK) {
      a += word(in, at, length);
      b += word(in, at + 4, length);
      c += word(in, at + 8, length);
      stir(4, 6, 8);
      stir(16, 19, 4);
    }
    a += word(in, at, length);
    b += word(in, at + 4, length);
    c += word(in, at + 8, length) << Byte.SIZE;
    c = (c ^ b) - Integer.rotateLeft(b, 14);
    settle(11, 25, 16);
    settle(4, 14, 24);
    return ((long) b << Integer.SIZE) | Integer.toUnsignedLong(c);
  }

  private void stir(int first, int second, int third) {
    a = (a - c) ^ Integer.rotateLeft(c, first);
    c += b;
    b = (b - a) ^ Integer.rotateLeft(a, second);
    a += c;
    c = (c - b) ^ Integer.rotateLeft(b, third);
    b += a;
  }

  private void settle(int first, int second, int third) {
    a = (a ^ c) - Integer.rotateLeft(c, first);
    b = (b ^ a) - Integer.rotateLeft(a, second);
    c = (c ^ b) - Integer.rotateLeft(b, third);
  }

  /** Up to four bytes, the lowest first. */
  private static int word(byte[] in, int at, int end) {
    int value = 0;
    for (int i = Math.min(end, at + Integer.BYTES) - 1; i >= at; i--) {
      value = (value << Byte.SIZE) | (in[i] & 0xff);
    }
    return value;
  }
}

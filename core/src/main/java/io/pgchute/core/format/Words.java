package io.pgchute.core.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Compares eight bytes at a time. A mask has the high bit set in each byte that matched. */
final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
  private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

  static final long LF = repeat((byte) '\n');
  static final long CR = repeat((byte) '\r');

  private Words() {}

  static long repeat(byte ascii) {
    return ONES * ascii;
  }

  static long at(byte[] data, int index) {
    return (long) LONGS.get(data, index);
  }

  /**
   * As {@link #at}, for the last few bytes: those from {@code end} on read as 0xff, which matches
   * no ASCII character.
   */
  static long before(byte[] data, int index, int end) {
    if (end - index >= Long.BYTES) {
      return at(data, index);
    }
    long word = -1;
    for (int i = end - 1; i >= index; i--) {
      word = (word << Byte.SIZE) | (data[i] & 0xff);
    }
    return word;
  }

  /** The bytes that equal the repeated ASCII character. */
  static long matches(long word, long pattern) {
    return ~(differs(word, pattern) | word | LOW_BITS);
  }

  /** The bytes that equal either of two repeated ASCII characters. */
  static long matches(long word, long a, long b) {
    return ~((differs(word, a) & differs(word, b)) | word | LOW_BITS);
  }

  /** The bytes that equal any of three repeated ASCII characters. */
  static long matches(long word, long a, long b, long c) {
    return ~((differs(word, a) & differs(word, b) & differs(word, c)) | word | LOW_BITS);
  }

  /**
   * One bit for each of 64 bytes, the first lowest, set where the byte is one of two repeated ASCII
   * characters or may be a line end. The other controls below CR come along, as that is cheaper.
   */
  static long marks(byte[] data, int index, long a, long b) {
    long marks = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long word = at(data, index + i);
      long aboveCr = (word & LOW_BITS) + ONES * (0x7f - '\r');
      long mask = ~((differs(word, a) & differs(word, b) & aboveCr) | word | LOW_BITS);
      marks |= ((mask * GATHER_HIGH_BITS) >>> (Long.SIZE - Byte.SIZE)) << i;
    }
    return marks;
  }

  /** The index of a mask's first match, or 8. */
  static int first(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  /** The index of the first line end or {@code stop} character, or {@code end}. */
  static int lineEndOr(long stop, byte[] data, int from, int end) {
    for (int i = from; i < end; i += Long.BYTES) {
      long mask = matches(before(data, i, end), stop, LF, CR);
      if (mask != 0) {
        return i + first(mask);
      }
    }
    return end;
  }

  /** The index of the first byte that is the repeated ASCII character, or {@code end}. */
  static int indexOf(long pattern, byte[] data, int from, int end) {
    return indexOf(pattern, pattern, pattern, data, from, end);
  }

  /** The index of the first byte that is any of three repeated ASCII characters, or {@code end}. */
  static int indexOf(long a, long b, long c, byte[] data, int from, int end) {
    for (int i = from; i < end; i += Long.BYTES) {
      // A word may reach past the end, which is quicker than putting the last few bytes together.
      long mask = matches(before(data, i, data.length), a, b, c);
      if (mask != 0) {
        return Math.min(i + first(mask), end);
      }
    }
    return end;
  }

  /** The bytes below a space. */
  static long controls(long word) {
    return ~(((word & LOW_BITS) + ONES * (0x80 - ' ')) | word | LOW_BITS);
  }

  static boolean isAscii(byte[] data, int from, int end) {
    long all = 0;
    int i = from;
    for (; i <= end - Long.BYTES; i += Long.BYTES) {
      all |= at(data, i);
    }
    for (; i < end; i++) {
      all |= data[i];
    }
    return (all & ~LOW_BITS) == 0;
  }

  /** The index after the last byte that is not a space, or {@code from}. */
  static int trimmedEnd(byte[] data, int from, int end) {
    int i = end;
    for (; i - from >= Long.BYTES; i -= Long.BYTES) {
      long others = at(data, i - Long.BYTES) ^ (ONES * ' ');
      if (others != 0) {
        return i - (Long.numberOfLeadingZeros(others) >>> 3);
      }
    }
    while (i > from && data[i - 1] == ' ') {
      i--;
    }
    return i;
  }

  /** Seven bits plus 0x7f carry into the high bit unless they are zero, and never further. */
  private static long differs(long word, long pattern) {
    return ((word & LOW_BITS) ^ pattern) + LOW_BITS;
  }
}

package io.pgchute.core.write.partition;

import java.util.Arrays;

/** Key values, spelled so that their bytes sort as the server sorts the values. It is reused. */
final class SortKey {
  private byte[] bytes = new byte[64];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /** Adds the last {@code width} bytes of a number, the highest first. */
  void put(long value, int width) {
    reserve(width);
    for (int shift = (width - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      bytes[size++] = (byte) (value >> shift);
    }
  }

  void put(byte[] in, int at, int length) {
    reserve(length);
    System.arraycopy(in, at, bytes, size, length);
    size += length;
  }

  byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }

  /** A signed number of {@code width} bytes, the highest first. */
  static long number(byte[] in, int at, int width) {
    long value = in[at];
    for (int i = 1; i < width; i++) {
      value = (value << Byte.SIZE) | (in[at + i] & 0xff);
    }
    return value;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (size + more));
    }
  }
}

package io.pgchute.core.format;

import java.util.Arrays;

/** The values of one record that are not in the input as they stand. */
final class Scratch {
  private static final int FIRST_SIZE = 256;
  private static final int MAX_IDLE_SIZE = 1 << 21;

  private byte[] bytes = new byte[FIRST_SIZE];
  private int size;

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  /** Keeps this many bytes, which may have been written into {@link #room}. */
  void resize(int newSize) {
    size = newSize;
  }

  /** Invariant 8, bounded memory: one huge value does not stay with a worker. */
  void shrink() {
    if (bytes.length > MAX_IDLE_SIZE) {
      bytes = new byte[FIRST_SIZE];
    }
    size = 0;
  }

  /** The storage, with at least {@code count} bytes to write on after {@link #size}. */
  byte[] room(int count) {
    if (count > bytes.length - size) {
      int spare = Math.max(FIRST_SIZE, size / 4);
      bytes = Arrays.copyOf(bytes, Math.addExact(size, Math.addExact(count, spare)));
    }
    return bytes;
  }

  void put(int b) {
    room(1)[size++] = (byte) b;
  }

  void put(byte[] data, int from, int to) {
    System.arraycopy(data, from, room(to - from), size, to - from);
    size += to - from;
  }

  void putAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i));
    }
  }

  /** As UTF-8. */
  void putCodePoint(int c) {
    if (c < 0x80) {
      put(c);
      return;
    }
    int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    put((0xff80 >> following) | (c >> (6 * following)));
    for (int i = following - 1; i >= 0; i--) {
      put(0x80 | ((c >> (6 * i)) & 0x3f));
    }
  }
}

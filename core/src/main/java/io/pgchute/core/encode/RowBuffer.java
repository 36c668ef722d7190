package io.pgchute.core.encode;

import java.util.Arrays;
import java.util.Objects;

/** A growable, reusable buffer of big-endian values, for one thread. */
public final class RowBuffer {
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;

  private byte[] bytes;
  private int size;

  public RowBuffer(int capacity) {
    this(new byte[capacity]);
  }

  /** An empty buffer that writes over whatever {@code storage} holds. */
  public RowBuffer(byte[] storage) {
    bytes = storage;
  }

  public int size() {
    return size;
  }

  /** Forgets everything from {@code size} on. */
  public void truncate(int size) {
    this.size = Objects.checkIndex(size, this.size + 1);
  }

  /** The storage itself, valid up to {@link #size()} and until the next write. */
  public byte[] array() {
    return bytes;
  }

  public void putByte(int value) {
    room(1)[size++] = (byte) value;
  }

  public void putShort(int value) {
    Bytes.setShort(room(2), size, value);
    size += 2;
  }

  public void putInt(int value) {
    Bytes.setInt(room(4), size, value);
    size += 4;
  }

  public void putLong(long value) {
    Bytes.setLong(room(8), size, value);
    size += 8;
  }

  public void putBytes(byte[] src, int start, int end) {
    System.arraycopy(src, start, room(end - start), size, end - start);
    size += end - start;
  }

  /** A whole field: the length, then the bytes. */
  public void putField(byte[] src, int start, int end) {
    putInt(end - start);
    putBytes(src, start, end);
  }

  /** A whole field of four bytes. */
  void putIntField(int value) {
    putLong(4L << 32 | Integer.toUnsignedLong(value));
  }

  /** A whole field of eight bytes. */
  void putLongField(long value) {
    byte[] to = room(12);
    Bytes.setInt(to, size, 8);
    Bytes.setLong(to, size + 4, value);
    size += 12;
  }

  /** The storage, with at least {@code count} bytes to write on after {@link #size()}. */
  byte[] room(int count) {
    if (count > bytes.length - size) {
      grow(count);
    }
    return bytes;
  }

  /** Completes a field whose value was written into {@link #room}, four bytes after the end. */
  void closeField(int length) {
    Bytes.setInt(bytes, size, length);
    size += 4 + length;
  }

  private void grow(int count) {
    int half = (int) Math.min(MAX_CAPACITY, bytes.length * 3L / 2 + 64);
    bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), half));
  }
}

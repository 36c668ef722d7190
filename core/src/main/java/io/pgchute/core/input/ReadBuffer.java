package io.pgchute.core.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a stream that have been read and not yet used. Invariant 6, timing decides nothing:
 * it fills its array whatever the size of each read, and holds a fault back until the bytes before
 * it have been used.
 */
final class ReadBuffer {
  static final int BLOCK = 64 * 1024;
  private static final int FIRST_LARGE_ARRAY = 1 << 20;

  private final InputStream in;
  private byte[] data = {};
  private int start;
  private int limit;
  private boolean shared;
  private long used;
  private boolean ended;
  private @Nullable IOException fault;

  ReadBuffer(InputStream in) {
    this.in = in;
  }

  byte[] data() {
    return data;
  }

  int start() {
    return start;
  }

  int limit() {
    return limit;
  }

  int available() {
    return limit - start;
  }

  /** How far into the stream {@link #start} is. */
  long offset() {
    return used;
  }

  /** Reads until this many bytes are at hand, or the stream ends or fails, and says if they are. */
  boolean fill(int wanted) {
    while (available() < wanted && !ended) {
      makeRoom(wanted);
      try {
        while (limit < data.length && !ended) {
          int read = in.read(data, limit, data.length - limit);
          ended = read < 0;
          limit += Math.max(read, 0);
        }
      } catch (IOException e) {
        fault = e;
        ended = true;
      }
    }
    return available() >= wanted;
  }

  /** Throws what stopped {@link #fill}, unless that was the end of the stream. */
  void throwIfFailed() throws IOException {
    if (fault != null) {
      throw fault;
    }
  }

  /** The next bytes as one character each, without using them. */
  String peek(int most) {
    fill(most);
    return new String(data, start, Math.min(most, available()), StandardCharsets.ISO_8859_1);
  }

  void skip(int count) {
    start += count;
    used += count;
  }

  /** Hands bytes over: in place when they fill most of the array, else as a copy that pins less. */
  ByteBuffer take(int count) {
    int from = start;
    skip(count);
    if (count < data.length - data.length / 4) {
      return ByteBuffer.wrap(Arrays.copyOfRange(data, from, from + count));
    }
    shared = true;
    return ByteBuffer.wrap(data, from, count);
  }

  /** All that is left. After the bytes at hand, reads go straight to the stream. */
  InputStream rest() {
    return new BulkStream() {
      @Override
      int readSome(byte[] into, int offset, int length) throws IOException {
        return start < limit || ended
            ? copyTo(into, offset, length)
            : in.read(into, offset, length);
      }
    };
  }

  /** All that is left, read from the stream in blocks that do not depend on the caller's reads. */
  InputStream blocks() {
    return new BulkStream() {
      @Override
      int readSome(byte[] into, int offset, int length) throws IOException {
        return copyTo(into, offset, length);
      }
    };
  }

  private int copyTo(byte[] into, int offset, int length) throws IOException {
    if (!fill(1)) {
      throwIfFailed();
      return -1;
    }
    int count = Math.min(length, available());
    System.arraycopy(data, start, into, offset, count);
    skip(count);
    return count;
  }

  /** Moves the bytes at hand to the front of an array with room for more. */
  private void makeRoom(int wanted) {
    int kept = available();
    // A huge chunk size costs memory only once the stream has proved to be that long.
    long earned = Math.max(FIRST_LARGE_ARRAY, 4 * (used + kept));
    int capacity = (int) Math.max(BLOCK, Math.min(wanted, earned));
    byte[] target = shared || capacity != data.length ? new byte[capacity] : data;
    System.arraycopy(data, start, target, 0, kept);
    data = target;
    start = 0;
    limit = kept;
    shared = false;
  }
}

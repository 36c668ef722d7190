package io.pgchute.topics.message;

import io.pgchute.core.json.JsonObject;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Bytes spread over several buffers, read from the front and copied only where they must be. */
final class Body {
  private final Deque<ByteBuffer> buffers = new ArrayDeque<>();
  private long remaining;

  Body(List<ByteBuffer> parts) {
    for (ByteBuffer part : parts) {
      if (part.hasRemaining()) {
        buffers.add(part.duplicate());
        remaining += part.remaining();
      }
    }
  }

  /** A body starts with this: a length, and that many bytes of JSON. */
  static ByteBuffer framed(JsonObject json) {
    byte[] text = json.toString().getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + text.length).putInt(text.length).put(text).flip();
  }

  /** A field that counts something within one chunk. */
  static int count(JsonObject json, String name) {
    long count = json.integer(name);
    if (count < 0) {
      throw new IllegalArgumentException(name + " is negative");
    }
    return Math.toIntExact(count);
  }

  long remaining() {
    return remaining;
  }

  JsonObject json() {
    ByteBuffer text = take(take(Integer.BYTES).getInt());
    int from = text.arrayOffset() + text.position();
    return JsonObject.parse(
        new String(text.array(), from, text.remaining(), StandardCharsets.UTF_8));
  }

  /** The next bytes in one heap buffer. */
  ByteBuffer take(long count) {
    if (count < 0 || count > remaining) {
      throw new IllegalArgumentException("a length reaches past the end of the message");
    }
    int size = Math.toIntExact(count);
    ByteBuffer first = buffers.peek();
    if (first != null && first.remaining() >= size && first.hasArray()) {
      return next(size);
    }
    ByteBuffer joined = ByteBuffer.allocate(size);
    fill(joined);
    return joined.flip();
  }

  /** Copies as much as fits. */
  void fill(ByteBuffer out) {
    while (out.hasRemaining() && remaining > 0) {
      out.put(next(Math.min(out.remaining(), buffers.element().remaining())));
    }
  }

  List<ByteBuffer> rest() {
    return List.copyOf(buffers);
  }

  private ByteBuffer next(int size) {
    ByteBuffer first = buffers.element();
    ByteBuffer slice = first.slice(first.position(), size);
    first.position(first.position() + size);
    if (!first.hasRemaining()) {
      buffers.remove();
    }
    remaining -= size;
    return slice;
  }
}

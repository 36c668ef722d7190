package io.pgchute.topics.message;

import io.pgchute.core.json.JsonObject;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole message, whatever the number of Kafka records that carry it.
 *
 * @param body JSON with its length in front, and then any raw bytes
 */
public record Message(Kind kind, UUID loadId, UUID attempt, Place place, List<ByteBuffer> body) {
  /** With its envelope and Kafka's framing, a part fits the default limits of 1 MiB. */
  public static final int PART_BYTES = 1_000_000;

  /** A message that is never large enough to need parts, and belongs to no chunk. */
  static byte[] small(Kind kind, UUID loadId, UUID attempt, JsonObject json) {
    ByteBuffer body = Body.framed(json);
    ByteBuffer value = ByteBuffer.allocate(Envelope.SIZE + body.remaining());
    new Envelope(kind, loadId, attempt, Place.NONE, 0, 0, 1).writeTo(value);
    return value.put(body).array();
  }

  /** Reads a value that holds a whole message. */
  static Message whole(@Nullable ByteBuffer value) throws UnreadableMessage {
    Envelope envelope = Envelope.read(value);
    if (value == null || envelope.parts() != 1) {
      throw new UnreadableMessage("it is one part of a message that has no place here");
    }
    return of(envelope, List.of(value));
  }

  static Message of(Envelope envelope, List<ByteBuffer> body) {
    return new Message(
        envelope.kind(), envelope.loadId(), envelope.attempt(), envelope.place(), body);
  }

  public long size() {
    return body.stream().mapToLong(ByteBuffer::remaining).sum();
  }

  /** Gives the values of its records, in order. They must all go to one partition. */
  public void forEachPart(Consumer<byte[]> sender) {
    Body rest = new Body(body);
    int parts = (int) Math.max(1, (rest.remaining() + PART_BYTES - 1) / PART_BYTES);
    long send = ThreadLocalRandom.current().nextLong();
    for (int part = 0; part < parts; part++) {
      int size = (int) Math.min(PART_BYTES, rest.remaining());
      ByteBuffer value = ByteBuffer.allocate(Envelope.SIZE + size);
      new Envelope(kind, loadId, attempt, place, send, part, parts).writeTo(value);
      rest.fill(value);
      sender.accept(value.array());
    }
  }

  void require(Kind expected) throws UnreadableMessage {
    if (kind != expected) {
      throw new UnreadableMessage("a message of kind " + kind + " has no place here");
    }
  }
}

package io.pgchute.topics.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Cuts messages into records, and joins them again. */
public final class Parts {
  private static final int SEND_AT = 49;

  private Parts() {}

  /** The records that the product sends. */
  static List<byte[]> of(Message message) {
    List<byte[]> values = new ArrayList<>();
    message.forEachPart(values::add);
    return values;
  }

  /** A small message in parts of any size, as the format allows. */
  public static List<byte[]> cut(Message message, int partBytes, long send) {
    byte[] whole = of(message).get(0);
    int parts = Math.max(1, (whole.length - Envelope.SIZE + partBytes - 1) / partBytes);
    List<byte[]> values = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      int from = Envelope.SIZE + part * partBytes;
      int size = Math.min(partBytes, whole.length - from);
      ByteBuffer value = ByteBuffer.allocate(Envelope.SIZE + size).put(whole, 0, SEND_AT);
      values.add(value.putLong(send).putInt(part).putInt(parts).put(whole, from, size).array());
    }
    return values;
  }

  /** The messages that these records of one partition complete. */
  static List<Message> join(List<byte[]> values) throws UnreadableMessage {
    Assembler assembler = new Assembler();
    List<Message> messages = new ArrayList<>();
    for (byte[] value : values) {
      ByteBuffer body = ByteBuffer.wrap(value);
      assembler.add(Envelope.read(body), body).ifPresent(messages::add);
    }
    return messages;
  }

  public static byte[] bytes(List<ByteBuffer> buffers) {
    ByteBuffer all = ByteBuffer.allocate(buffers.stream().mapToInt(ByteBuffer::remaining).sum());
    buffers.forEach(buffer -> all.put(buffer.duplicate()));
    return all.array();
  }
}

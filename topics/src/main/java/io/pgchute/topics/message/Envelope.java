package io.pgchute.topics.message;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The start of every value, big-endian: the format version (1 byte), "PGC", the kind (1), the load
 * (16), the attempt (16), stream (4), sequence (8), send (8), part (4) and parts (4). Every later
 * version keeps the bytes up to the load's id.
 *
 * @param send the same in all parts of one sending, so that those of two senders never mix
 */
public record Envelope(
    Kind kind, UUID loadId, UUID attempt, Place place, long send, int part, int parts) {
  static final int SIZE = 65;
  static final UUID NO_ID = new UUID(0, 0);

  private static final int VERSION = 1;
  private static final int MAGIC = 'P' << 16 | 'G' << 8 | 'C';
  private static final int FIXED_FOREVER = 21;

  /** Reads the envelope, and leaves the buffer at the body. */
  public static Envelope read(@Nullable ByteBuffer value) throws UnreadableMessage {
    if (value == null || !isOurs(value)) {
      throw new UnreadableMessage("it is not a pgchute message");
    }
    int version = value.getInt() >>> 24;
    if (version != VERSION) {
      throw new UnreadableMessage("it has format " + version + ", which this release cannot read");
    }
    if (value.remaining() < SIZE - Integer.BYTES) {
      throw new UnreadableMessage("it is cut short");
    }
    Envelope envelope =
        new Envelope(
            Kind.ofCode(value.get()),
            uuid(value),
            uuid(value),
            new Place(value.getInt(), value.getLong()),
            value.getLong(),
            value.getInt(),
            value.getInt());
    if (envelope.part < 0 || envelope.part >= envelope.parts) {
      throw new UnreadableMessage("its part number is out of range");
    }
    return envelope;
  }

  /** The load, if this is a seal in the format of a later release. */
  static Optional<UUID> laterSeal(@Nullable ByteBuffer value) {
    if (value == null || !isOurs(value)) {
      return Optional.empty();
    }
    ByteBuffer copy = value.duplicate();
    boolean later = copy.getInt() >>> 24 > VERSION;
    return later && copy.get() == Kind.SEAL.code() ? Optional.of(uuid(copy)) : Optional.empty();
  }

  void writeTo(ByteBuffer out) {
    out.putInt(VERSION << 24 | MAGIC).put(kind.code());
    put(out, loadId);
    put(out, attempt);
    out.putInt(place.stream()).putLong(place.sequence()).putLong(send).putInt(part).putInt(parts);
  }

  private static boolean isOurs(ByteBuffer value) {
    return value.remaining() >= FIXED_FOREVER
        && (value.getInt(value.position()) & 0xffffff) == MAGIC;
  }

  private static UUID uuid(ByteBuffer in) {
    return new UUID(in.getLong(), in.getLong());
  }

  private static void put(ByteBuffer out, UUID id) {
    out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
  }
}

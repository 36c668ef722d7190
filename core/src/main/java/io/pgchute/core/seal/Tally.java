package io.pgchute.core.seal;

import io.pgchute.core.batch.ChunkStamp;

/**
 * A running account of one stream's chunks. Reader and writer each keep one.
 *
 * @param digest depends on each chunk's checksum and on their order
 */
public record Tally(long chunks, long records, long bytes, long digest) {
  public static final Tally EMPTY = new Tally(0, 0, 0, 0);

  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  public Tally plus(ChunkStamp chunk) {
    long word = (long) chunk.size() << 32 | Integer.toUnsignedLong(chunk.checksum());
    return new Tally(
        chunks + 1,
        records + chunk.records(),
        bytes + chunk.size(),
        Long.rotateLeft((digest ^ word) * ODD_MULTIPLIER, 29));
  }
}

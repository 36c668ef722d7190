package io.pgchute.core.batch;

import io.pgchute.core.input.Chunk;

/**
 * Identifies a chunk and its bytes. A batch carries it, so the seal can be checked without them.
 */
public record ChunkStamp(int stream, long sequence, int size, int records, int checksum) {
  public static ChunkStamp of(Chunk chunk) {
    return new ChunkStamp(
        chunk.stream(), chunk.sequence(), chunk.size(), chunk.records(), chunk.checksum());
  }
}

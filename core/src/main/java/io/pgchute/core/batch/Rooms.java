package io.pgchute.core.batch;

import io.pgchute.core.input.Chunk;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;

/**
 * The arrays of batches that have been sent, for parsers to fill again. A new one would have to be
 * cleared, and is in no cache. Any thread may call.
 */
public final class Rooms {
  /** Invariant 8, bounded memory: no budget counts the idle arrays, so they are few and small. */
  private static final int MOST_IDLE = 4;

  private static final int LARGEST = 2 << 20;

  private final BlockingDeque<byte[]> idle = new LinkedBlockingDeque<>(MOST_IDLE);

  /** What frees a batch's array. Run it at most once, when nothing will read the rows again. */
  @SuppressWarnings("ByteBufferBackingArray") // The whole array is the batch's own, or the chunk's.
  public Runnable releaseOf(Batch batch, Chunk chunk) {
    ByteBuffer rows = batch.data().size() == 1 ? batch.data().get(0) : null;
    if (rows == null || rows.array() == chunk.data().array() || rows.array().length > LARGEST) {
      return () -> {};
    }
    return () -> idle.offerFirst(rows.array());
  }

  /** An array of at least this size, which may hold any bytes. */
  byte[] take(int size) {
    byte[] room = idle.pollFirst();
    if (room != null && room.length >= size && room.length <= size + size / 4) {
      return room;
    }
    // Where arrays come back, a little more, so that it fits the next chunk too.
    return new byte[room != null && size < LARGEST ? size + size / 32 : size];
  }
}

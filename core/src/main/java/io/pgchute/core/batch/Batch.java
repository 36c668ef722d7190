package io.pgchute.core.batch;

import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A chunk as COPY rows. Invariant 4: it is a pure function of chunk and plan, apart from who made
 * it and how long that took.
 *
 * @param skipped blank rows
 * @param data bare rows in heap buffers, with no COPY header or trailer, cut anywhere
 * @param fault the first bad record; the rows are those before it
 */
public record Batch(
    ChunkStamp chunk,
    UUID fingerprint,
    int rows,
    int skipped,
    RowLines lines,
    List<ByteBuffer> data,
    @Nullable Problem fault,
    String parser,
    long parseNanos) {

  public int size() {
    return data.stream().mapToInt(ByteBuffer::remaining).sum();
  }
}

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
 * @param fault the record that the load cannot go past; the rows and rejects are those up to it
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
    long parseNanos,
    SetAside aside) {

  private static final int OVERHEAD = 1024;

  /** A batch with no rejects. */
  public Batch(
      ChunkStamp chunk,
      UUID fingerprint,
      int rows,
      int skipped,
      RowLines lines,
      List<ByteBuffer> data,
      @Nullable Problem fault,
      String parser,
      long parseNanos) {
    this(chunk, fingerprint, rows, skipped, lines, data, fault, parser, parseNanos, SetAside.NONE);
  }

  public int size() {
    return data.stream().mapToInt(ByteBuffer::remaining).sum();
  }

  /** About how much memory it takes, as budgets count it. */
  public long weight() {
    return (long) size() + lines.size() + aside.size() + OVERHEAD;
  }
}

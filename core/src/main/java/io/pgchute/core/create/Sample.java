package io.pgchute.core.create;

import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The records from which a table is drafted: those that start within a stream's first bytes.
 * Invariant 6, timing decides nothing: they are the same records at any chunk size.
 */
public final class Sample {
  static final int MAX_BYTES = 4 << 20;
  static final int MAX_RECORDS = 100_000;

  private final List<Chunk> chunks = new ArrayList<>();
  private long bytes;
  private long records;

  /** Whether the stream's next chunk may hold records of the sample. */
  public boolean wantsMore() {
    return bytes < MAX_BYTES && records < MAX_RECORDS;
  }

  public void add(Chunk chunk) {
    chunks.add(chunk);
    bytes += chunk.size();
    records += chunk.records();
  }

  /** Moves the scanner to each record in turn, but for so many at the start. */
  void scan(RecordScanner scanner, int skipped, Consumer<RecordScanner> visitor) {
    long offset = 0;
    int count = 0;
    for (Chunk chunk : chunks) {
      ByteBuffer data = chunk.data();
      int from = data.arrayOffset() + data.position();
      scanner.reset(data.array(), from, from + chunk.size(), chunk.firstLine());
      while (offset < MAX_BYTES && count < MAX_RECORDS && scanner.next()) {
        if (count++ >= skipped) {
          visitor.accept(scanner);
        }
        offset += scanner.recordEnd() - from;
        from = scanner.recordEnd();
      }
    }
  }
}

package io.pgchute.core.batch;

import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.plan.Plan;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns the chunks of one plan into batches, on one thread. */
public final class BatchEncoder {
  /** Beyond this a chunk is one huge record, which grows by a few bytes and not by a factor. */
  private static final int GROWING_BYTES = 4 << 20;

  private final Plan plan;
  private final Conversions conversions;
  private final String parser;
  private final RecordScanner scanner;
  private final RecordCheck shape;
  private final RowWriter writer;
  private final @Nullable PassedRows passed;
  private final boolean collects;
  private final boolean staged;
  private final Rooms rooms;
  private double growth = 0.5;
  private int position;

  public BatchEncoder(Plan plan, Conversions conversions, String parser) {
    this(plan, conversions, parser, new Rooms());
  }

  /** One that makes its batches in the arrays of those that were released to {@code rooms}. */
  public BatchEncoder(Plan plan, Conversions conversions, String parser, Rooms rooms) {
    this.plan = plan;
    this.rooms = rooms;
    this.conversions = conversions;
    this.parser = parser;
    this.scanner = plan.newScanner();
    this.shape = RecordCheck.of(plan);
    this.writer = RowWriter.of(plan, conversions);
    this.staged = plan.staged();
    this.passed = !staged && PassedRows.arePossible(plan) ? new PassedRows(plan) : null;
    this.collects = plan.policy().rejects().collects();
  }

  public Plan plan() {
    return plan;
  }

  /** Bad data ends up in the batch's rejects or fault. Only trouble with the database is thrown. */
  public Batch encode(Chunk chunk) {
    long started = System.nanoTime();
    if (passed != null) {
      BatchBuilder whole = new BatchBuilder(plan, chunk);
      start(chunk, whole);
      if (passed.areGood(scanner)) {
        whole.adoptChunk();
        return whole.build(parser, System.nanoTime() - started);
      }
    }
    // The batch keeps the buffer, so it is sized from the last one's growth, to spare a copy.
    int expected = chunk.size() + (int) (Math.min(chunk.size(), GROWING_BYTES) * growth) + 256;
    RowBuffer out = new RowBuffer(rooms.take(expected));
    BatchBuilder batch = new BatchBuilder(plan, chunk);
    start(chunk, batch);
    long written = 0;
    boolean more = true;
    for (boolean first = true; more && !batch.hasFailed(); first = false) {
      Draft draft = new Draft(out);
      more = fill(chunk, draft, batch);
      written += out.size();
      if (first && draft.doubts().isEmpty()) {
        batch.adopt(draft);
      } else {
        batch.settle(draft, conversions);
      }
    }
    growth = Math.max(0, 1.03 * (double) written / Math.max(1, chunk.size()) - 1);
    return batch.build(parser, System.nanoTime() - started);
  }

  /** Moves to the chunk's first row. A malformed header may have swallowed rows, so it fails. */
  private void start(Chunk chunk, BatchBuilder batch) {
    ByteBuffer data = chunk.data();
    int from = data.arrayOffset() + data.position();
    scanner.reset(data.array(), from, from + data.remaining(), chunk.firstLine());
    position = from;
    if (chunk.sequence() > 0) {
      return;
    }
    if (plan.mapping().hasHeader() && scanner.next()) {
      position = scanner.recordEnd();
      String defect = scanner.defect();
      if (defect != null) {
        batch.fail(scanner.line(), new RowFault(null, defect));
      }
    }
    batch.origin(from, position);
  }

  /** Returns whether records may be left. */
  private boolean fill(Chunk chunk, Draft draft, BatchBuilder batch) {
    RowBuffer out = draft.out();
    DeferredValues deferred = draft.deferred();
    while (scanner.next()) {
      int from = position;
      position = scanner.recordEnd();
      if (shape.isBlank(scanner)) {
        batch.blank(scanner.line());
        continue;
      }
      int start = out.size();
      RowFault fault = shape.check(scanner);
      if (fault == null) {
        fault = writer.write(scanner, out, deferred);
      }
      if (staged && fault == null) {
        trace(chunk, from, start, out);
      }
      if (!draft.add(scanner, from, start, fault) || (fault != null && !collects)) {
        return true;
      }
    }
    return false;
  }

  /** Ends a staged row with its place, and with its record if that may become a reject. */
  private void trace(Chunk chunk, int from, int start, RowBuffer out) {
    long place = StagedRows.place(chunk.stream(), scanner.line());
    int to = collects ? position : from;
    if (plan.binary()) {
      StagedRows.endBinary(out, start, place, chunk.data().array(), from, to);
    } else {
      StagedRows.endText(out, place, chunk.data().array(), from, to);
    }
  }
}

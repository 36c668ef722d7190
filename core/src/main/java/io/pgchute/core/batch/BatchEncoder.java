package io.pgchute.core.batch;

import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the chunks of one plan into batches, on one thread. */
public final class BatchEncoder {
  /** Beyond this a chunk is one huge record, which grows by a few bytes and not by a factor. */
  private static final int GROWING_BYTES = 4 << 20;

  private final Plan plan;
  private final Conversions conversions;
  private final String parser;
  private final CsvScanner scanner;
  private final RecordShape shape;
  private final RowWriter writer;
  private double growth = 0.5;
  private int rows;
  private int skipped;

  public BatchEncoder(Plan plan, Conversions conversions, String parser) {
    this.plan = plan;
    this.conversions = conversions;
    this.parser = parser;
    this.scanner = new CsvScanner(plan.head().dialect());
    this.shape = new RecordShape(plan);
    this.writer = plan.binary() ? new BinaryRowWriter(plan) : new TextRowWriter(plan);
  }

  public Plan plan() {
    return plan;
  }

  /** Bad data ends up in the batch's fault. Only trouble with the database is thrown. */
  public Batch encode(Chunk chunk) {
    long started = System.nanoTime();
    // The batch keeps the buffer, so it is sized from the last one's growth, to spare a copy.
    int expected = chunk.size() + (int) (Math.min(chunk.size(), GROWING_BYTES) * growth) + 256;
    RowBuffer out = new RowBuffer(expected);
    RowLines lines = new RowLines();
    DeferredValues deferred = new DeferredValues();
    RowFault fault = start(chunk);
    if (fault == null) {
      fault = writeRows(out, lines, deferred);
    }
    growth = Math.max(0, 1.03 * out.size() / Math.max(1, chunk.size()) - 1);

    RowFault refused = deferred.isEmpty() ? null : deferred.convert(plan, conversions);
    fault = refused == null ? fault : refused;
    int good = fault == null ? rows : fault.row();
    int end = fault == null ? out.size() : fault.start();
    if (!deferred.isEmpty()) {
      out = deferred.splice(out, good, end);
      end = out.size();
    }
    return new Batch(
        ChunkStamp.of(chunk),
        plan.fingerprint(),
        good,
        skipped,
        lines,
        List.of(ByteBuffer.wrap(out.array(), 0, end)),
        fault == null ? null : problem(fault, chunk),
        parser,
        System.nanoTime() - started);
  }

  /** Moves to the chunk's first row. A malformed header may have swallowed rows, so it fails. */
  private @Nullable RowFault start(Chunk chunk) {
    ByteBuffer data = chunk.data();
    int from = data.arrayOffset() + data.position();
    scanner.reset(data.array(), from, from + data.remaining(), chunk.firstLine());
    rows = 0;
    skipped = 0;
    if (chunk.sequence() == 0 && plan.mapping().hasHeader() && scanner.next()) {
      String defect = scanner.defect();
      return defect == null ? null : new RowFault(0, 0, scanner.line(), null, defect);
    }
    return null;
  }

  private @Nullable RowFault writeRows(RowBuffer out, RowLines lines, DeferredValues deferred) {
    while (scanner.next()) {
      if (shape.isBlank(scanner)) {
        skipped++;
        continue;
      }
      RowFault fault = shape.check(scanner, rows, out.size());
      if (fault == null) {
        fault = writer.write(scanner, rows, out, deferred);
      }
      if (fault != null) {
        return fault;
      }
      lines.add(rows++, scanner.line());
    }
    return null;
  }

  private Problem problem(RowFault fault, Chunk chunk) {
    boolean firstRecord = chunk.sequence() == 0 && fault.line() == chunk.firstLine();
    String hint =
        firstRecord && plan.mapping().guessedNoHeader()
            ? " If this line is a header, it names no column: add --header skip or --rename."
            : "";
    return new Problem(
        ErrorCode.BAD_ROW,
        fault.message() + hint,
        plan.head().name(),
        fault.line(),
        fault.column());
  }
}

package io.pgchute.core.write.partition;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Rows of one file, in file order, with their lines. Nothing changes it once it is handed over, so
 * any thread may pass it to a {@code CopyWriter}.
 *
 * @param batch its buffers hold whole rows, and its stamp is only that of some chunk of the file
 */
public record Group(Plan plan, Batch batch) {
  /** The error that names the first row's file and line. */
  public LoadException refusal(String message) {
    Problem problem = Problem.of(ErrorCode.BAD_ROW, message);
    return new LoadException(problem.inFile(plan.head().name()).atLine(batch.lines().lineOf(0)));
  }

  /** Neighbouring rows of a batch, whose bytes are {@code data}. */
  static Group part(Plan plan, Batch batch, int first, int rows, List<ByteBuffer> data) {
    RowLines lines = new RowLines();
    lines.add(0, batch.lines(), first, rows);
    return of(plan, batch.chunk(), rows, lines, data);
  }

  static Group of(Plan plan, ChunkStamp stamp, int rows, RowLines lines, List<ByteBuffer> data) {
    return new Group(plan, new Batch(stamp, plan.fingerprint(), rows, 0, lines, data, null, "", 0));
  }
}

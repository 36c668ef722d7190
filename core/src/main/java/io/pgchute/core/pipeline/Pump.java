package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.seal.Account;
import io.pgchute.core.write.CopyWriter;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

/** Moves every batch into the open transaction, and accounts for each record. */
final class Pump {
  private final Feed feed;
  private final Timings timings;
  private final Notes notes;
  private final Progress.Listener progress;
  private final Account account = new Account();
  private final AtomicLong bytesWritten = new AtomicLong();
  private final AtomicLong batchesWritten = new AtomicLong();

  Pump(Feed feed, Timings timings, Notes notes, Progress.Listener progress) {
    this.feed = feed;
    this.timings = timings;
    this.notes = notes;
    this.progress = progress;
  }

  long bytesWritten() {
    return bytesWritten.get();
  }

  Account account() {
    return account;
  }

  /** Any thread may ask. */
  long batchesWritten() {
    return batchesWritten.get();
  }

  /** Returns only if what was written is exactly what the manifest lists (invariant 1). */
  RowCounts run(Batches batches, CopyWriter writer) throws SQLException, InterruptedException {
    progress.update(new Progress(Progress.Phase.WRITING, 0, feed.totalBytes(), 0, ""));
    try {
      while (writeNext(batches, writer)) {
        // Each turn writes one batch.
      }
      account.verify(feed.manifest().orElseThrow());
    } catch (LoadException e) {
      throw e.code().isOutage() ? e : writer.firstOf(e);
    }
    long started = System.nanoTime();
    long stored = writer.finish();
    timings.add(Timings.WRITE, started);
    long dropped = account.rows() - stored;
    if (dropped > 0) {
      notes.add(
          "A trigger dropped "
              + dropped
              + " of the rows, or stored them itself; they count as skipped.");
    }
    if (account.skipped() > 0) {
      long blank = account.skipped();
      notes.add("Skipped " + blank + (blank == 1 ? " empty row." : " empty rows."));
    }
    return new RowCounts(stored, 0, account.skipped() + dropped);
  }

  private boolean writeNext(Batches batches, CopyWriter writer)
      throws SQLException, InterruptedException {
    long waiting = System.nanoTime();
    Batches.Next next = batches.next();
    timings.add(Timings.WAIT, waiting);
    if (next == null) {
      return false;
    }
    Plan plan = next.plan();
    Batch batch = next.batch();
    boolean first = batch.chunk().sequence() == 0;
    if (first) {
      notes.addStream(plan);
    }
    timings.parsed(batch);
    long writing = System.nanoTime();
    writer.write(plan, batch);
    bytesWritten.addAndGet(batch.size());
    batchesWritten.incrementAndGet();
    timings.add(Timings.WRITE, writing);
    if (batch.fault() != null) {
      throw new LoadException(batch.fault());
    }
    int headers = first && plan.mapping().hasHeader() ? 1 : 0;
    account.take(batch.chunk(), batch.rows(), batch.skipped(), headers);
    progress.update(
        new Progress(
            Progress.Phase.WRITING, next.position(), feed.totalBytes(), account.rows(), ""));
    return true;
  }
}

package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.BatchCut;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.RowPolicy;
import io.pgchute.core.progress.Tracker;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.result.Step;
import io.pgchute.core.seal.Account;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import io.pgchute.core.write.RowSink;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves every batch into the open transaction, and accounts for each record. */
final class Pump {
  /**
   * What one table got.
   *
   * @param columns those that any of its files fills
   */
  record Share(RowCounts rows, Set<String> columns) {}

  private final Feed feed;
  private final Timings timings;
  private final Notes notes;
  private final Tracker progress;
  private final Rejections rejections;
  private final Testimony testimony;
  private final long limit;
  private final boolean dryRun;
  private final boolean filtered;
  private final boolean merges;
  private final boolean several;
  private boolean staged;
  private final Account account = new Account();
  private final AtomicLong bytesWritten = new AtomicLong();
  private final AtomicLong batchesWritten = new AtomicLong();
  private Set<String> columns = new HashSet<>();
  private long rowsRead;
  private volatile boolean finishing;
  private @Nullable Problem verdict;

  Pump(
      LoadSpec spec,
      Feed feed,
      Rejections rejections,
      Testimony testimony,
      Timings timings,
      Notes notes,
      Tracker progress) {
    this.feed = feed;
    this.rejections = rejections;
    this.testimony = testimony;
    this.timings = timings;
    this.notes = notes;
    this.progress = progress;
    this.limit = RowPolicy.of(spec).limit();
    this.filtered = spec.find(Option.FILTER).isPresent();
    this.merges = WriteMode.of(spec).merges();
    this.dryRun = spec.isOn(Option.DRY_RUN);
    this.several = !spec.parts().isEmpty();
  }

  long bytesWritten() {
    return bytesWritten.get();
  }

  /** Whether every batch has been sent, and a real load is storing them. Any thread may ask. */
  boolean isFinishing() {
    return finishing && !dryRun;
  }

  Account account() {
    return account;
  }

  /** Any thread may ask. */
  long batchesWritten() {
    return batchesWritten.get();
  }

  /** Why the load that a dry run stands for would fail. */
  @Nullable Problem verdict() {
    return verdict;
  }

  /**
   * Writes the next table. For the last, a real load returns only if what it wrote is exactly what
   * the manifest lists (invariant 1).
   */
  Share run(Batches batches, RowSink sink, Portion table)
      throws SQLException, InterruptedException {
    RowCounts before = new RowCounts(account.rows(), rejections.count(), account.skipped());
    finishing = false;
    staged = false;
    columns = new HashSet<>();
    if (table.first() == 0) {
      progress.update(new Progress(Progress.Phase.WRITING, 0, feed.totalBytes(), 0, ""));
    }
    long started = System.nanoTime();
    try {
      writeAll(batches, sink, table);
    } catch (LoadException e) {
      // A dry run still lists the rejects before the place where it could read no further.
      if (!dryRun || (e.code() != ErrorCode.BAD_ROW && e.code() != ErrorCode.BAD_INPUT)) {
        throw e.code().isOutage() ? e : sink.firstOf(e);
      }
      verdict = e.problem();
      notes.add("The check ended at a fault that no allowance covers; later rows are unchecked.");
    } finally {
      timings.timeline().add(Timings.WRITE, Timeline.Rank.SENDING, started);
    }
    RowCounts rows =
        finish(
            sink,
            before,
            several ? note -> notes.addOfTable(table.table().name(), note) : notes::add);
    rowsRead += rows.read();
    if (rejections.areTooMany() && rejections.keepsPrefix()) {
      notes.add(
          "Stopped at the bad row that was one too many. Only the rows before it were loaded.");
    } else if (account.anyWasCut() && account.rows() >= limit) {
      notes.add("Stopped at --limit " + limit + "; later records were not checked or counted.");
    }
    // A share of the rows can be judged only once all the tables are read.
    if (verdict == null && (table.isLast() || rejections.areTooMany())) {
      verdict = rejections.excess(rowsRead).orElse(null);
    }
    if (verdict != null && !dryRun) {
      throw new LoadException(verdict);
    }
    return new Share(rows, columns);
  }

  private void writeAll(Batches batches, RowSink sink, Portion table)
      throws SQLException, InterruptedException {
    long wanted =
        sink.judges() && limit > 0
            ? limit + Math.min(rejections.most(), Long.MAX_VALUE - limit)
            : limit;
    while (account.rows() < wanted
        && !rejections.areTooMany()
        && writeNext(batches, sink, table, wanted)) {
      // Each turn writes one batch.
    }
    boolean tooMany = rejections.areTooMany();
    // To a sink that judges, rejects beyond the limit may turn out not to count.
    if (tooMany && !rejections.keepsPrefix() && !(sink.judges() && account.rows() >= limit)) {
      return;
    }
    if (!tooMany && account.rows() < wanted) {
      if (batches.hasEnded()) {
        account.verify(feed.manifest().orElseThrow());
      }
      return;
    }
    // The rest is not parsed, but it is part of the seal and of the file's identity.
    batches.passRest(account::pass);
    account.verifyChunks(feed.manifest().orElseThrow());
    feed.identify(Long.MAX_VALUE);
  }

  private boolean writeNext(Batches batches, RowSink sink, Portion table, long wanted)
      throws SQLException, InterruptedException {
    long waiting = System.nanoTime();
    Batches.Next next = batches.next(table.end());
    timings.add(Timings.WAIT, waiting);
    if (next == null) {
      return false;
    }
    if (next.batch().chunk().stream() < table.first()) {
      throw new LoadException(
          ErrorCode.INCOMPLETE, "A chunk of an earlier table came out of turn.");
    }
    Plan plan = next.plan();
    boolean first = next.batch().chunk().sequence() == 0;
    if (first) {
      notes.addStream(plan);
      staged |= plan.staged();
      plan.outputs().forEach(output -> columns.add(output.column().name()));
    }
    long room = wanted - account.rows();
    boolean last = next.batch().rows() >= room;
    Batch batch =
        rejections.admit(
            last ? BatchCut.first((int) room, next.batch(), plan) : next.batch(), plan);
    timings.parsed(batch);
    long writing = System.nanoTime();
    sink.write(plan, batch, next.release());
    bytesWritten.addAndGet(batch.size());
    batchesWritten.incrementAndGet();
    timings.add(Timings.WRITE, writing);
    rejections.take(batch);
    account.take(
        batch,
        first && plan.mapping().hasHeader() ? 1 : 0,
        last || batch.fault() != null || rejections.areTooMany());
    if (batch.fault() != null && !rejections.areTooMany()) {
      throw new LoadException(batch.fault());
    }
    progress.update(
        new Progress(
            Progress.Phase.WRITING,
            next.position(),
            feed.totalBytes(),
            account.rows(),
            several ? table.table().name().toString() : ""));
    return true;
  }

  /** {@code before} is what the earlier tables had sent. */
  private RowCounts finish(RowSink sink, RowCounts before, Consumer<String> tell)
      throws SQLException {
    long started = System.nanoTime();
    finishing = true;
    if (merges && !dryRun) {
      progress.step(Step.MERGING, "the staged rows into the table");
    } else if (staged) {
      progress.step(Step.CHECKING, "the staged rows" + (dryRun ? "" : ", and storing them"));
    }
    long refused = rejections.refused();
    long stored;
    try {
      stored = rejections.finish(sink, account, testimony::collided);
    } finally {
      timings.timeline().add(merges ? "merge" : Timings.WRITE, Timeline.Rank.FINISHING, started);
    }
    timings.add(Timings.WRITE, started);
    sink.notes().forEach(tell);
    long unstored = account.rows() - before.loaded() - (rejections.refused() - refused) - stored;
    long dropped = unstored - sink.passedOver();
    if (dropped > 0 && !rejections.areTooMany()) {
      tell.accept(
          filtered
              ? "The filter, or a trigger, dropped "
                  + dropped
                  + " of the rows; they count as skipped."
              : "A trigger dropped "
                  + dropped
                  + " of the rows, or stored them itself; they count as skipped.");
    }
    long blank = account.skipped() - before.skipped();
    if (blank > 0) {
      tell.accept("Skipped " + blank + (blank == 1 ? " empty row." : " empty rows."));
    }
    return new RowCounts(stored, rejections.count() - before.rejected(), blank + unstored);
  }
}

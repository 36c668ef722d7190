package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Conversions;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Emptiness;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.TableName;
import io.pgchute.core.ledger.Contents;
import io.pgchute.core.ledger.Duplicates;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.Ledger;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.plan.Plans;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.CopyWriter;
import io.pgchute.core.write.JamWatch;
import io.pgchute.core.write.Outcomes;
import io.pgchute.core.write.TableLock;
import io.pgchute.core.write.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One try at one load, on either route: one transaction with its ledger row. Closing its sessions
 * from another thread stops it.
 */
public final class LoadRun {
  private final Entry entry;
  private final Feed feed;
  private final Sessions sessions;
  private final RunRules rules;
  private final Progress.Listener progress;
  private final Timings timings;
  private final Notes notes;

  private volatile boolean recorded;
  private volatile boolean commitSent;
  private @Nullable TableName table;
  private boolean mayBeDuplicate;
  private List<UUID> forgotten = List.of();
  private @Nullable Batches batches;
  private @Nullable Manifest manifest;

  public LoadRun(
      Entry entry, Feed feed, Sessions sessions, RunRules rules, Progress.Listener progress) {
    this.entry = entry;
    this.feed = feed;
    this.sessions = sessions;
    this.rules = rules;
    this.progress = progress;
    this.timings = new Timings(feed.stage());
    this.notes = new Notes(entry.files().size());
  }

  /** Returns the load's outcome, or throws a {@link LoadException} that leaves it undecided. */
  public LoadResult run() throws InterruptedException {
    try {
      return transact();
    } catch (AlreadyLoaded e) {
      return settle(null);
    } catch (LoadException e) {
      return settle(e);
    } catch (OutOfMemoryError e) {
      String message =
          "Java ran out of memory. Give it more with -Xmx, or lower --chunk-size or"
              + " --max-record-size.";
      return settle(new LoadException(ErrorCode.INTERNAL, message, e));
    } catch (RuntimeException e) {
      // Invariant 9: whatever the input brings about, it fails this load and no other.
      return settle(new LoadException(ErrorCode.INTERNAL, "A fault in pgchute: " + e + ".", e));
    }
  }

  /** Whether the load may have committed, although {@link #run} threw. */
  public boolean commitSent() {
    return commitSent;
  }

  /** Whether the ledger is in use, and so can say what became of the load. */
  public boolean recorded() {
    return recorded;
  }

  /** Whether the feed is still in use by a reader that is blocked on its input. */
  public boolean isReading() {
    return batches != null && batches.isReading();
  }

  /** Waits until the feed is no longer in use. */
  public void awaitReader() throws InterruptedException {
    if (batches != null) {
      batches.join();
    }
  }

  private LoadResult transact() throws InterruptedException {
    Connection connection = sessions.open();
    try {
      prepareLedger(connection);
      long begun = System.nanoTime();
      Transactions.begin(connection);
      Optional<LoadResult> earlier =
          recorded ? new Ledger(connection).claim(entry) : Optional.empty(); // the fence
      if (earlier.isPresent()) {
        return earlier.get();
      }
      Relation target = TableLock.take(connection, entry.spec(), rules.permit(), progress);
      table = target.name();
      Contents contents = new Contents(connection, target.name(), entry.spec());
      recallContents(connection, target, contents);

      refuseDuplicate(contents);
      Pump pump = new Pump(feed, timings, notes, progress);
      RowCounts rows = write(connection, target, pump);
      Manifest sealed = feed.manifest().orElseThrow();
      refuseDuplicate(contents);
      if (!entry.spec().isOn(Option.FORCE)) {
        Duplicates.checkDistinct(sealed, pump.account());
      }

      notes.addEmptyStreams(sealed);
      if (recorded) {
        contents.add(entry.id(), sealed, pump.account());
      }
      return commit(connection, rows, begun);
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    } finally {
      sessions.release(connection);
    }
  }

  private void prepareLedger(Connection connection) throws SQLException {
    Optional<LedgerSchema.Lack> lack = LedgerSchema.prepare(connection);
    if (lack.isPresent() && rules.needsLedger()) {
      throw lack.get().refusal();
    }
    recorded = lack.isEmpty();
    lack.ifPresent(it -> notes.add("No ledger: " + it.reason() + ", so a rerun would load again."));
  }

  /** Only the files loaded since the table was last found empty count. */
  private void recallContents(Connection connection, Relation target, Contents contents)
      throws SQLException {
    if (recorded && contents.any()) {
      if (Emptiness.isCertain(connection, target)) {
        forgotten = contents.forget(Catalog.mayDivertRows(connection, target));
      }
      mayBeDuplicate = !entry.spec().isOn(Option.FORCE) && contents.any();
    }
  }

  /** A sealed load is checked before it is written, and one read from files afterwards. */
  private void refuseDuplicate(Contents contents) throws SQLException {
    if (manifest == null) {
      manifest = feed.manifest().orElse(null);
      if (manifest != null && mayBeDuplicate && isDuplicate(contents, manifest)) {
        throw new AlreadyLoaded();
      }
    }
  }

  private boolean isDuplicate(Contents contents, Manifest files) throws SQLException {
    mayBeDuplicate = false;
    Optional<UUID> earlier = Duplicates.earlierLoad(contents, files);
    earlier.ifPresent(
        id -> notes.replaceWith("Load " + id + " took the same bytes. Add --force to load again."));
    return earlier.isPresent();
  }

  private RowCounts write(Connection connection, Relation relation, Pump pump)
      throws SQLException, InterruptedException {
    Target target = Target.read(connection, relation, entry.spec());
    // Defaults and triggers would see the file's time zone too, and only text COPY needs it.
    if (target.columns().stream().anyMatch(column -> column.type().whyTextOnly().isPresent())) {
      target.rules().applyLocally(connection);
    }
    CopyWriter writer =
        new CopyWriter(connection, !Catalog.needsOneStatement(connection, relation));
    Conversions side = new Conversions(sessions);
    Parsers parsers = new Parsers(rules.workers(), rules.parserNames(), side);
    Plans plans = new Plans(target, entry.spec());
    JamWatch watch = JamWatch.start(connection, sessions, pump::batchesWritten);
    WalNudge nudge = WalNudge.start(side, pump::bytesWritten);
    try (watch;
        Batches inFileOrder = new Batches(feed, plans, parsers, rules.workers(), timings);
        nudge) {
      batches = inFileOrder;
      inFileOrder.start();
      return pump.run(inFileOrder, writer);
    } catch (SQLException | LoadException e) {
      watch.check();
      LoadException failure =
          e instanceof SQLException sql ? SqlErrors.translate(sql) : (LoadException) e;
      throw TableLock.explainTimeout(TableLock.explainRights(failure, relation), entry.spec());
    }
  }

  private LoadResult commit(Connection connection, RowCounts rows, long begun) throws SQLException {
    long total = feed.totalBytes();
    progress.update(new Progress(Progress.Phase.COMMITTING, total, total, rows.loaded(), ""));
    feed.notes().forEach(notes::add);
    timings.set(Timings.TRANSACTION, begun);
    if (recorded) {
      new Ledger(connection).record(result(LoadState.COMMITTED, rows, null), manifest);
    }
    long committing = System.nanoTime();
    commitSent = true;
    try {
      connection.commit();
    } catch (SQLException e) {
      // Deferred constraints are checked only now.
      LoadException failure = TableLock.explainTimeout(SqlErrors.translate(e), entry.spec());
      throw failure.code() == ErrorCode.BAD_ROW && entry.files().size() == 1
          ? new LoadException(failure.problem().inFile(entry.files().get(0)), e)
          : failure;
    }
    timings.add(Timings.COMMIT, committing);
    timings.set(Timings.TRANSACTION, begun);
    return result(LoadState.COMMITTED, rows, null);
  }

  /** Records, in a second transaction, a load that was rolled back. No failure means duplicate. */
  private LoadResult settle(@Nullable LoadException failure) throws InterruptedException {
    if (failure != null && !rules.isFinal(failure.code())) {
      throw failure;
    }
    Problem problem = failure == null ? null : failure.problem();
    if (!recorded) {
      return result(LoadState.FAILED, RowCounts.NONE, problem);
    }
    Connection connection = sessions.open();
    try {
      if (table != null && !forgotten.isEmpty()) {
        Outcomes.forgetAgain(connection, new Contents(connection, table, entry.spec()), forgotten);
      }
      problem = mayBeDuplicate ? unlessDuplicate(connection, problem) : problem;
      LoadState state = problem == null ? LoadState.DUPLICATE : LoadState.FAILED;
      return Outcomes.record(connection, entry, result(state, RowCounts.NONE, problem), manifest);
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    } finally {
      sessions.release(connection);
    }
  }

  /** A duplicate outranks any failure: a rerun meets its own rows in a unique index, for one. */
  private @Nullable Problem unlessDuplicate(Connection connection, @Nullable Problem problem)
      throws SQLException, InterruptedException {
    Contents contents = new Contents(connection, Objects.requireNonNull(table), entry.spec());
    awaitReader();
    Manifest files = feed.identify(contents.largest());
    manifest = files;
    try {
      return isDuplicate(contents, files) ? null : problem;
    } catch (LoadException partly) {
      return partly.problem();
    }
  }

  private LoadResult result(LoadState state, RowCounts rows, @Nullable Problem error) {
    Duration taken = Duration.between(entry.startedAt(), Instant.now());
    return new LoadResult(
        entry.id(),
        state,
        table == null ? entry.table() : table.toString(),
        entry.files(),
        rows,
        manifest == null || error != null ? 0 : manifest.bytes(),
        Math.max(0, taken.toMillis() / 1000.0),
        notes.list(),
        error,
        timings.profile());
  }

  /** Leaves the transaction, which rolls back whatever was written. */
  private static final class AlreadyLoaded extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}

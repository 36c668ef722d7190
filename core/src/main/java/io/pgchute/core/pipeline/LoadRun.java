package io.pgchute.core.pipeline;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.create.Creation;
import io.pgchute.core.create.Definition;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.db.TableName;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.ledger.Contents;
import io.pgchute.core.ledger.Duplicates;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.Ledger;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.Outcomes;
import io.pgchute.core.write.TableLock;
import io.pgchute.core.write.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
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
  private final Writing writing;
  private final Rejections rejections;
  private final DuplicateCheck duplicates;
  private final boolean dryRun;

  private volatile boolean recorded;
  private volatile boolean commitSent;
  private @Nullable TableName table;

  public LoadRun(
      Entry entry, Feed feed, Sessions sessions, RunRules rules, Progress.Listener progress) {
    this.entry = entry;
    this.feed = feed;
    this.sessions = sessions;
    this.rules = rules;
    this.progress = progress;
    this.timings = new Timings(feed.stage());
    this.notes = new Notes(entry.files().size());
    this.writing = new Writing(entry, feed, sessions, rules, timings);
    this.rejections = new Rejections(entry);
    this.duplicates = new DuplicateCheck(entry.spec(), feed, notes);
    this.dryRun = entry.spec().isOn(Option.DRY_RUN);
  }

  /** Returns the load's outcome, or throws a {@link LoadException} that leaves it undecided. */
  public LoadResult run() throws InterruptedException {
    try (rejections) {
      return transact();
    } catch (DuplicateCheck.AlreadyLoaded e) {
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
    return writing.isReading();
  }

  /** Waits until the feed is no longer in use. */
  public void awaitReader() throws InterruptedException {
    writing.awaitReader();
  }

  /** The rejects that no ledger keeps, for the caller to close. */
  Optional<Spool> unstoredRejects() {
    return rejections.unstored();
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
      Savepoint untouched = dryRun ? connection.setSavepoint() : null;
      Optional<Definition> created =
          Creation.ensure(connection, entry.spec(), rules.permit(), progress, this::firstHead);
      created.ifPresent(definition -> definition.notes().forEach(notes::add));
      Relation target = TableLock.take(connection, entry.spec(), rules.permit(), progress);
      table = target.name();
      Contents contents = new Contents(connection, target.name(), entry.spec());
      if (recorded) {
        duplicates.recall(connection, target, contents);
      }

      duplicates.refuse(contents);
      Pump pump = new Pump(entry.spec(), feed, rejections, timings, notes, progress);
      RowCounts rows = writing.run(connection, target, created.orElse(null), pump);
      if (untouched != null) {
        connection.rollback(untouched);
        writing.awaitReader();
        duplicates.identify(contents);
      }
      Manifest sealed = feed.manifest().orElseThrow();
      duplicates.refuse(contents);
      if (!entry.spec().isOn(Option.FORCE)) {
        Duplicates.checkDistinct(sealed, pump.account());
      }

      notes.addEmptyStreams(sealed);
      if (recorded && !dryRun) {
        contents.add(entry.id(), sealed, pump.account());
      }
      rejections.keep(connection);
      return commit(connection, rows, pump.verdict(), begun);
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    } finally {
      sessions.release(connection);
    }
  }

  private StreamHead firstHead() {
    Optional<StreamHead> head = feed.firstHead();
    if (head.isPresent()) {
      return head.get();
    }
    Problem empty = Problem.of(ErrorCode.BAD_INPUT, "There is no record to create the table from.");
    throw new LoadException(feed.manifest().map(Manifest::fault).orElse(empty));
  }

  private void prepareLedger(Connection connection) throws SQLException {
    Optional<LedgerSchema.Lack> lack = LedgerSchema.prepare(connection);
    if (lack.isPresent() && rules.needsLedger()) {
      throw lack.get().refusal();
    }
    recorded = lack.isEmpty();
    lack.ifPresent(it -> notes.add("No ledger: " + it.reason() + ", so a rerun would load again."));
    if (recorded) {
      rejections.prepareLedger(connection, rules.needsLedger());
    }
  }

  private LoadResult commit(
      Connection connection, RowCounts rows, @Nullable Problem verdict, long begun)
      throws SQLException {
    LoadState state = dryRun ? LoadState.CHECKED : LoadState.COMMITTED;
    long total = feed.totalBytes();
    progress.update(new Progress(Progress.Phase.COMMITTING, total, total, rows.loaded(), ""));
    feed.notes().forEach(notes::add);
    timings.set(Timings.TRANSACTION, begun);
    if (recorded) {
      new Ledger(connection).record(result(state, rows, verdict), duplicates.manifest());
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
    return result(state, rows, verdict);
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
      if (table != null) {
        Contents contents = new Contents(connection, table, entry.spec());
        duplicates.recallAgain(connection, contents);
        if (duplicates.isOpen()) {
          awaitReader();
          problem = duplicates.unlessDuplicate(contents, problem);
        }
      }
      LoadState state = problem == null ? LoadState.DUPLICATE : LoadState.FAILED;
      return Outcomes.record(
          connection, entry, result(state, RowCounts.NONE, problem), duplicates.manifest());
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    } finally {
      sessions.release(connection);
    }
  }

  private LoadResult result(LoadState state, RowCounts rows, @Nullable Problem error) {
    Manifest manifest = duplicates.manifest();
    Duration taken = Duration.between(entry.startedAt(), Instant.now());
    return new LoadResult(
        entry.id(),
        state,
        table == null ? entry.table() : table.toString(),
        entry.files(),
        rows,
        manifest == null || state == LoadState.FAILED ? 0 : manifest.bytes(),
        Math.max(0, taken.toMillis() / 1000.0),
        notes.list(),
        error,
        timings.profile());
  }
}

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
import io.pgchute.core.plan.Staging;
import io.pgchute.core.plan.Target;
import io.pgchute.core.progress.Tracker;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.seal.Account;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.WriteMode;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Outcomes;
import io.pgchute.core.write.Predecessors;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.TableLock;
import io.pgchute.core.write.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run through a load's input, in one transaction. */
final class Pass {
  private final Entry entry;
  private final Feed feed;
  private final Sessions sessions;
  private final RunRules rules;
  private final Tracker progress;
  private final Timings timings;
  private final Notes notes;
  private final Writing writing;
  private final Rejections rejections;
  private final DuplicateCheck duplicates;
  private final Ending ending;
  private final boolean dryRun;
  private final Rerun.Chance rerun;

  Pass(
      Entry entry,
      Feed feed,
      Sessions sessions,
      RunRules rules,
      Tracker progress,
      Timeline timeline,
      @Nullable Rerun after) {
    this.entry = entry;
    this.feed = feed;
    this.sessions = sessions;
    this.rules = rules;
    this.progress = progress;
    this.timings = new Timings(feed.stage(), timeline);
    this.notes = new Notes(entry.files().size());
    this.writing = new Writing(feed, rules, timings);
    this.rejections = new Rejections(entry);
    this.duplicates = new DuplicateCheck(entry.spec(), feed, notes);
    this.ending = new Ending(entry, sessions, rules, timings, notes, duplicates, writing);
    this.dryRun = entry.spec().isOn(Option.DRY_RUN);
    this.rerun =
        after != null
            ? Rerun.Chance.TAKEN
            : feed.canRewind() ? Rerun.Chance.POSSIBLE : Rerun.Chance.IMPOSSIBLE;
    Optional.ofNullable(after).map(Rerun::note).ifPresent(notes::addFallback);
  }

  /** As {@link LoadRun#run}, except that a first pass may throw a {@link Rerun}. */
  LoadResult run() throws InterruptedException {
    timings.timeline().begin();
    try (rejections;
        writing) {
      return transact();
    } catch (Rerun again) {
      if (rerun == Rerun.Chance.POSSIBLE) {
        throw again;
      }
      if (rerun == Rerun.Chance.IMPOSSIBLE) {
        notes.add(
            "A pipe cannot be read again. From a file, the load would have run once more, on one lane and with its indexes in place.");
      }
      return ending.settle(again.failure());
    } catch (DuplicateCheck.AlreadyLoaded e) {
      return ending.settle(null);
    } catch (LoadException e) {
      return ending.settle(progress.explain(e));
    } catch (OutOfMemoryError e) {
      String message =
          "Java ran out of memory. Give it more with -Xmx, or lower --chunk-size or"
              + " --max-record-size.";
      return ending.settle(new LoadException(ErrorCode.INTERNAL, message, e));
    } catch (RuntimeException e) {
      // Invariant 9: whatever the input brings about, it fails this load and no other.
      return ending.settle(
          new LoadException(ErrorCode.INTERNAL, "A fault in pgchute: " + e + ".", e));
    }
  }

  boolean commitSent() {
    return ending.commitSent();
  }

  boolean recorded() {
    return ending.recorded();
  }

  boolean isReading() {
    return writing.isReading();
  }

  void awaitReader() throws InterruptedException {
    writing.awaitReader();
  }

  Optional<Spool> unstoredRejects() {
    return rejections.unstored();
  }

  private LoadResult transact() throws InterruptedException {
    progress.begin(sessions, feed.totalBytes());
    Connection connection = sessions.open();
    try {
      prepareLedger(connection);
      long begun = System.nanoTime();
      Transactions.begin(connection);
      Optional<LoadResult> earlier =
          recorded() ? new Ledger(connection).claim(entry) : Optional.empty(); // the fence
      if (earlier.isPresent()) {
        connection.rollback();
        return Outcomes.conclude(connection, earlier.get());
      }
      Modes.check(entry.spec(), entry.files());
      Savepoint untouched = dryRun ? connection.setSavepoint() : null;
      long creating = System.nanoTime();
      Optional<Definition> created =
          Creation.ensure(connection, entry.spec(), rules.permit(), progress, this::firstHead);
      created.ifPresent(definition -> definition.notes().forEach(notes::add));
      // A load that found its table made by another has been waiting for that one.
      Relation target = lock(connection, created.isEmpty() ? creating : System.nanoTime());
      ending.found(target.name());
      progress.found(
          target.name()); // again, so that a later timeout does not blame who held the table

      Contents contents = new Contents(connection, target.name(), entry.spec());
      if (recorded()) {
        duplicates.recall(connection, target, contents);
        duplicates.lookAhead(contents);
      }

      duplicates.refuse(contents);
      Pump pump = new Pump(entry.spec(), feed, rejections, timings, notes, progress);
      LoadSpec spec = entry.spec().forLoad(entry.id());
      Target found = Target.read(connection, target, spec);
      LoadTransaction tx =
          transaction(connection, target, found.staging(), created.isPresent(), pump);
      RowCounts rows =
          writing.run(tx, created.map(it -> it.guard(found, spec)).orElse(found), pump);
      if (untouched != null) {
        connection.rollback(untouched);
        writing.awaitReader();
        duplicates.identify(contents);
      }
      checkIn(connection, contents, pump.account());
      if (pump.verdict() == null) {
        writing.complete(tx, pump, rows.loaded());
      }
      long total = feed.totalBytes();
      progress.update(new Progress(Progress.Phase.COMMITTING, total, total, rows.loaded(), ""));
      feed.notes().forEach(notes::addFallback);
      return ending.commit(connection, rows, pump.verdict(), begun);
    } catch (SQLException e) {
      throw SqlErrors.translate(e);
    } finally {
      sessions.release(connection);
    }
  }

  private Relation lock(Connection connection, long started) throws SQLException {
    Predecessors others =
        new Predecessors(connection, sessions, entry.spec(), notes::add, progress);
    TableLock.OnTurn turn =
        new TableLock.OnTurn() {
          @Override
          public void found(TableName table) {
            progress.found(table);
          }

          @Override
          public void accept(Relation table) throws SQLException {
            others.clear(table);
          }
        };
    try {
      return TableLock.take(connection, entry.spec(), rules.permit(), progress, turn);
    } finally {
      timings.spent(Report.WAIT, started);
    }
  }

  private LoadTransaction transaction(
      Connection connection, Relation target, Staging staging, boolean isNew, Pump pump) {
    long bytes = feed.totalBytes();
    Report report =
        new RunReport(notes, timings, progress, bytes, pump.account()::rows, duplicates);
    return new LoadTransaction(
        connection,
        sessions,
        entry.id(),
        entry.spec().forLoad(entry.id()),
        entry.files(),
        rules.permit(),
        recorded(),
        target,
        staging,
        isNew,
        bytes,
        rerun,
        report);
  }

  /** Makes sure that the files are new to the table, and records them and their rejects. */
  private void checkIn(Connection connection, Contents contents, Account account)
      throws SQLException {
    Manifest sealed = feed.manifest().orElseThrow();
    duplicates.refuse(contents);
    WriteMode mode = WriteMode.of(entry.spec());
    if (!entry.spec().isOn(Option.FORCE) && !mode.merges()) {
      Duplicates.checkDistinct(sealed, account);
    }
    notes.addEmptyStreams(sealed);
    if (recorded()) {
      duplicates.warnOfDoubling(contents, sealed);
    }
    if (recorded() && !dryRun) {
      if (mode.replacesAll()) {
        contents.forget(false);
      }
      contents.add(entry.id(), sealed, account);
    }
    rejections.keep(connection);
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
    ending.recorded(lack.isEmpty());
    lack.ifPresent(it -> notes.add("No ledger: " + it.reason() + ", so a rerun would load again."));
    if (recorded()) {
      rejections.prepareLedger(connection, rules.needsLedger());
    }
  }
}

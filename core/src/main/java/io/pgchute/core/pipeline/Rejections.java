package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.ledger.StoredRejects;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.reject.RejectLog;
import io.pgchute.core.reject.RejectReader;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.seal.Account;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.RejectAllowance;
import io.pgchute.core.write.RowSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts one load's rejects in file order, judges them against its allowance, and keeps them. */
final class Rejections implements AutoCloseable {
  private final Entry entry;
  private final RejectAllowance allowance;
  private @Nullable RejectLog log;
  private @Nullable Spool merged;
  private boolean inLedger;
  private volatile @Nullable Spool unstored;

  Rejections(Entry entry) {
    this.entry = entry;
    this.allowance = RejectAllowance.of(entry.spec());
  }

  /** Called before the load's transaction, where there is a ledger. */
  void prepareLedger(Connection connection, boolean required) throws SQLException {
    if (!allowance.collects()) {
      return;
    }
    Optional<LedgerSchema.Lack> lack = StoredRejects.prepare(connection);
    if (lack.isPresent() && required) {
      // Unlike the lack of a ledger, this one must not hold up the loads that allow no rejects.
      String message = "The ledger cannot keep rejects: %s. Have an administrator run: %s";
      throw new LoadException(
          ErrorCode.NOT_ALLOWED, message.formatted(lack.get().reason(), lack.get().sql()));
    }
    inLedger = lack.isEmpty();
  }

  long count() {
    return log == null ? 0 : log.count();
  }

  /** Whether there are so many that the load fails whatever follows. */
  boolean areTooMany() {
    return count() > allowance.most();
  }

  void take(Batch batch) {
    long before = count();
    batch.aside().forEach(parsed -> log().addParsed(parsed));
    if (count() - before != batch.aside().rejected()) {
      String message = "The rejects of chunk " + batch.chunk().sequence() + " do not add up.";
      throw new LoadException(ErrorCode.INCOMPLETE, message);
    }
  }

  /** Ends the writing, takes the server's refusals, and returns the count of stored rows. */
  long finish(RowSink sink, Account account) throws SQLException {
    return sink.finish(
        allowance.most(),
        refused -> {
          log().addRefused(refused);
          account.refuse(refused.stream());
        });
  }

  /** The first reject beyond the allowance, if there is one. */
  Optional<Problem> excess(long rowsRead) {
    long allowed = allowance.allowedAmong(rowsRead);
    if (count() <= allowed) {
      return Optional.empty();
    }
    Reject first = nth(allowed);
    Problem problem = first.problem(entry.files().get(first.stream()));
    String option = entry.spec().get(Option.MAX_REJECTS);
    if (option.equals("0")) {
      return Optional.of(problem);
    }
    // A count is only known to be whole when nothing stopped the reading.
    String tally =
        areTooMany()
            ? " It is bad row " + (allowed + 1)
            : " In all, " + count() + " of " + rowsRead + " rows are bad";
    String message = first.message() + tally + ", more than --max-rejects " + option + " allows.";
    return Optional.of(
        new Problem(problem.code(), message, problem.file(), problem.line(), problem.column()));
  }

  /** Stores them in the load's transaction, or else holds them as {@link #unstored}. */
  void keep(Connection connection) throws SQLException {
    if (count() > 0 && inLedger) {
      new StoredRejects(connection, entry.id()).store(spool());
    } else if (count() > 0) {
      unstored = spool();
      merged = null;
    }
  }

  /** For the caller to close. */
  Optional<Spool> unstored() {
    return Optional.ofNullable(unstored);
  }

  @Override
  public void close() {
    Optional.ofNullable(log).ifPresent(RejectLog::close);
    Optional.ofNullable(merged).ifPresent(Spool::close);
  }

  private Reject nth(long index) {
    try (RejectReader reader = new RejectReader(spool().input())) {
      long seen = 0;
      while (true) {
        if (Objects.requireNonNull(reader.next()) instanceof Reject reject && seen++ == index) {
          return reject;
        }
      }
    }
  }

  private Spool spool() {
    if (merged == null) {
      merged = log().merged();
    }
    return merged;
  }

  private RejectLog log() {
    if (log == null) {
      log = new RejectLog();
    }
    return log;
  }
}

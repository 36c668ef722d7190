package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.reject.RejectLog;
import io.pgchute.core.reject.RejectReader;
import io.pgchute.core.reject.Spool;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.spec.Option;
import io.pgchute.core.spec.RejectAllowance;
import io.pgchute.core.write.RowSink;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts one load's rejects in file order, and judges them against its allowance. */
final class Rejections implements AutoCloseable {
  private final Entry entry;
  private final RejectAllowance allowance;
  private @Nullable RejectLog log;
  private @Nullable Spool merged;

  Rejections(Entry entry) {
    this.entry = entry;
    this.allowance = RejectAllowance.of(entry.spec());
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
  long finish(RowSink sink) throws SQLException {
    return sink.finish(allowance.most(), refused -> log().addRefused(refused));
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

  /** The whole log, which stays this object's to close. */
  Spool spool() {
    if (merged == null) {
      merged = log().merged();
    }
    return merged;
  }

  /** The whole log, for the caller to close. */
  Spool release() {
    Spool whole = spool();
    merged = null;
    return whole;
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

  private RejectLog log() {
    if (log == null) {
      log = new RejectLog();
    }
    return log;
  }
}

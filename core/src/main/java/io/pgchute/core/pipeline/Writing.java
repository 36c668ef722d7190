package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Conversions;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Column;
import io.pgchute.core.plan.Filter;
import io.pgchute.core.plan.Plans;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.JamWatch;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Mode;
import io.pgchute.core.write.RowSink;
import io.pgchute.core.write.TableLock;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The part of a load's transaction that writes: its plans, its parsers and its mode. */
final class Writing implements AutoCloseable {
  private final Feed feed;
  private final RunRules rules;
  private final Timings timings;
  private @Nullable Batches batches;
  private @Nullable Mode mode;

  /** Work whose faults may need a word on locks or rights. */
  private interface Work<T> {
    T run() throws SQLException, InterruptedException;
  }

  Writing(Feed feed, RunRules rules, Timings timings) {
    this.feed = feed;
    this.rules = rules;
    this.timings = timings;
  }

  /** Writes every row. They are not yet sure to stay. */
  RowCounts run(LoadTransaction tx, Target target, Pump pump)
      throws SQLException, InterruptedException {
    // Defaults and triggers would see the file's time zone too, and only text COPY needs it.
    if (target.columns().stream().anyMatch(column -> column.type().whyTextOnly().isPresent())) {
      target.rules().applyLocally(tx.connection());
    }
    Optional.ofNullable(target.staging().filter())
        .map(Filter::name)
        .ifPresent(rules.permit()::checkFunction);
    mode = Modes.of(tx);
    RowSink sink = explained(tx, mode::open);
    return explained(tx, () -> pump(tx, target, pump, sink));
  }

  /** Ends the mode's work, once the rows are known to be the right ones. */
  void complete(LoadTransaction tx, Pump pump, long rows)
      throws SQLException, InterruptedException {
    Set<String> columns =
        tx.staging().filter() == null
            ? pump.columns()
            : Catalog.columns(tx.connection(), tx.table()).stream()
                .map(Column::name)
                .collect(Collectors.toSet());
    explained(
        tx,
        () -> {
          Objects.requireNonNull(mode).complete(new Mode.Written(rows, columns));
          return rows;
        });
  }

  void committed() throws SQLException {
    Objects.requireNonNull(mode).committed();
  }

  boolean isReading() {
    return batches != null && batches.isReading();
  }

  void awaitReader() throws InterruptedException {
    if (batches != null) {
      batches.join();
    }
  }

  @Override
  public void close() {
    if (mode != null) {
      mode.close();
    }
  }

  private RowCounts pump(LoadTransaction tx, Target target, Pump pump, RowSink sink)
      throws SQLException, InterruptedException {
    Conversions side = new Conversions(tx.sessions());
    Parsers parsers = new Parsers(rules.workers(), rules.parserNames(), side);
    Plans plans = new Plans(target, tx.spec());
    JamWatch watch = JamWatch.start(tx.connection(), tx.sessions(), pump::batchesWritten);
    WalNudge nudge =
        WalNudge.start(
            side, pump::bytesWritten, () -> target.staging().needed() && pump.isFinishing());
    try (watch;
        Batches inFileOrder = new Batches(feed, plans, parsers, rules.workers(), timings);
        nudge) {
      batches = inFileOrder;
      inFileOrder.start();
      return pump.run(inFileOrder, sink);
    } catch (SQLException | LoadException e) {
      watch.check();
      throw e;
    }
  }

  private static <T> T explained(LoadTransaction tx, Work<T> work) throws InterruptedException {
    try {
      return work.run();
    } catch (SQLException | LoadException e) {
      LoadException failure =
          e instanceof SQLException sql ? SqlErrors.translate(sql) : (LoadException) e;
      throw TableLock.explainTimeout(TableLock.explainRights(failure, tx.table()), tx.spec());
    }
  }
}

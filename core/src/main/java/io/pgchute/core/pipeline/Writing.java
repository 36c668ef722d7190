package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Conversions;
import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.create.Definition;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.plan.Filter;
import io.pgchute.core.plan.Plans;
import io.pgchute.core.plan.Staging;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.RejectAllowance;
import io.pgchute.core.write.CopyWriter;
import io.pgchute.core.write.JamWatch;
import io.pgchute.core.write.RowSink;
import io.pgchute.core.write.TableLock;
import io.pgchute.core.write.stage.FilterWindows;
import io.pgchute.core.write.stage.LateStaging;
import io.pgchute.core.write.stage.StagingSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a load's transaction that writes: its plans, its parsers and where the rows go. */
final class Writing {
  private final Entry entry;
  private final Feed feed;
  private final Sessions sessions;
  private final RunRules rules;
  private final Timings timings;
  private @Nullable Batches batches;

  Writing(Entry entry, Feed feed, Sessions sessions, RunRules rules, Timings timings) {
    this.entry = entry;
    this.feed = feed;
    this.sessions = sessions;
    this.rules = rules;
    this.timings = timings;
  }

  RowCounts run(Connection connection, Relation relation, @Nullable Definition created, Pump pump)
      throws SQLException, InterruptedException {
    LoadSpec spec = entry.spec().forLoad(entry.id());
    Target found = Target.read(connection, relation, spec);
    Target target = created == null ? found : created.guard(found, spec);
    // Defaults and triggers would see the file's time zone too, and only text COPY needs it.
    if (target.columns().stream().anyMatch(column -> column.type().whyTextOnly().isPresent())) {
      target.rules().applyLocally(connection);
    }
    RowSink sink = sinkFor(connection, relation, target.staging(), spec, created != null);
    Conversions side = new Conversions(sessions);
    Parsers parsers = new Parsers(rules.workers(), rules.parserNames(), side);
    Plans plans = new Plans(target, spec);
    JamWatch watch = JamWatch.start(connection, sessions, pump::batchesWritten);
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
      LoadException failure =
          e instanceof SQLException sql ? SqlErrors.translate(sql) : (LoadException) e;
      throw TableLock.explainTimeout(TableLock.explainRights(failure, relation), spec);
    }
  }

  private RowSink sinkFor(
      Connection connection, Relation table, Staging staging, LoadSpec spec, boolean isNew)
      throws SQLException {
    Optional.ofNullable(staging.filter())
        .map(Filter::name)
        .ifPresent(rules.permit()::checkFunction);
    if (FilterWindows.suits(connection, table, staging, spec)) {
      return new FilterWindows(connection, table, staging, spec);
    }
    if (staging.needed()) {
      return new StagingSink(connection, table, staging, spec);
    }
    CopyWriter direct =
        new CopyWriter(connection, !Catalog.needsOneStatement(connection, table), isNew);
    return RejectAllowance.of(spec).collects()
        ? new LateStaging(connection, table, spec, direct)
        : direct;
  }

  boolean isReading() {
    return batches != null && batches.isReading();
  }

  void awaitReader() throws InterruptedException {
    if (batches != null) {
      batches.join();
    }
  }
}

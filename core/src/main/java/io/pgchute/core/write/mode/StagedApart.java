package io.pgchute.core.write.mode;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.RowSink;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/**
 * Under a reject allowance, a COPY binary file turns out to need a temporary table, after which a
 * lane could not prepare. So from such a file on, the rows take the load's own connection.
 */
final class StagedApart implements RowSink {
  private final RowSink lanes;
  private final RowSink own;
  private final Report report;
  private boolean staged;

  StagedApart(RowSink lanes, RowSink own, Report report) {
    this.report = report;
    this.lanes = lanes;
    this.own = own;
  }

  @Override
  public void write(Plan plan, Batch batch) throws SQLException {
    if (plan.staged() && !staged) {
      staged = true;
      report.fallback(
          "Used one lane for COPY binary input: under --max-rejects, its rows are checked together in a temporary table.");
    }
    (staged ? own : lanes).write(plan, batch);
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) throws SQLException {
    return lanes.finish(most, refused) + own.finish(most, refused);
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    return lanes.firstOf(own.firstOf(fault));
  }

  @Override
  public List<String> notes() {
    return own.notes();
  }
}

package io.pgchute.core.write.stage;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.db.Relation;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Staging;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.write.CopyWriter;
import io.pgchute.core.write.RowSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * For a table that needs no stage, until a file turns out to be COPY binary: nothing but the server
 * reads that file's values, so it may refuse any row.
 */
public final class LateStaging implements RowSink {
  private final Connection connection;
  private final Relation table;
  private final LoadSpec spec;
  private final CopyWriter direct;
  private @Nullable StagingSink staged;

  public LateStaging(Connection connection, Relation table, LoadSpec spec, CopyWriter direct) {
    this.connection = connection;
    this.table = table;
    this.spec = spec;
    this.direct = direct;
  }

  @Override
  public void write(Plan plan, Batch batch) throws SQLException {
    write(plan, batch, () -> {});
  }

  @Override
  public void write(Plan plan, Batch batch, Runnable release) throws SQLException {
    if (plan.staged() && staged == null) {
      direct.finish();
      staged = new StagingSink(connection, table, Staging.NONE, spec);
    }
    if (!plan.staged() && staged != null) {
      String message =
          "Under --max-rejects, its rows would be stored ahead of the binary file before it."
              + " Name the binary files last, or use --each.";
      throw new LoadException(Problem.of(ErrorCode.BAD_INPUT, message).inFile(plan.head().name()));
    }
    current().write(plan, batch, release);
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) throws SQLException {
    return direct.finish() + (staged == null ? 0 : staged.finish(most, refused));
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    return current().firstOf(fault);
  }

  @Override
  public List<String> notes() {
    return current().notes();
  }

  private RowSink current() {
    return staged == null ? direct : staged;
  }
}

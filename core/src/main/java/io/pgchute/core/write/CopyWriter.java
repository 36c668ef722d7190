package io.pgchute.core.write;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.db.TableName;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends batches through COPY on one connection, within the caller's transaction. */
public final class CopyWriter implements RowSink {
  /**
   * The driver learns of a refused row only when the COPY ends, and each new COPY leaves a few
   * pages empty, so statements are long but not endless.
   */
  private static final long STATEMENT_BYTES = 64L << 20;

  private record Statement(CopyStream copy, String sql, CopyPlaces places) {}

  private final Connection connection;
  private final @Nullable TableName into;
  private final boolean mayCut;
  private final boolean freeze;
  private @Nullable Statement open;
  private @Nullable Plan plan;
  private long sent;
  private long stored;

  /** A table with statement triggers or a foreign key to itself may not have its COPY cut. */
  public CopyWriter(Connection connection, boolean mayCut) {
    this(connection, mayCut, false);
  }

  /** Rows can be frozen only in a table that was created since the latest savepoint. */
  public CopyWriter(Connection connection, boolean mayCut, boolean freeze) {
    this(connection, null, mayCut, freeze);
  }

  /** With no table, the rows go to the one of their plan. */
  public CopyWriter(
      Connection connection, @Nullable TableName into, boolean mayCut, boolean freeze) {
    this.connection = connection;
    this.into = into;
    this.freeze = freeze;
    this.mayCut = mayCut;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // It only spares comparing the text for each batch.
  public void write(Plan batchPlan, Batch batch) throws SQLException {
    if (batch.rows() == 0) {
      return;
    }
    if (open != null && plan != batchPlan && !open.sql().equals(batchPlan.copyStatement())) {
      finish();
    }
    plan = batchPlan;
    Statement statement = open == null ? start(batchPlan) : open;
    statement.places().add(batchPlan, batch);
    for (ByteBuffer part : batch.data()) {
      statement.copy().write(part);
    }
    sent += batch.size();
    if (mayCut && (sent >= STATEMENT_BYTES || statement.places().isLarge())) {
      finish();
    }
  }

  @Override
  public void write(Plan batchPlan, Batch batch, Runnable release) throws SQLException {
    write(batchPlan, batch);
    release.run();
  }

  /** Ends the open COPY, and returns how many rows the server has stored in all. */
  public long finish() {
    Statement statement = open;
    open = null;
    if (statement != null) {
      try {
        stored += statement.copy().end();
      } catch (SQLException e) {
        throw statement.places().locate(e);
      }
    }
    return stored;
  }

  /** A row that the server refuses fails the COPY, so none is ever set aside. */
  @Override
  public long finish(long most, Consumer<Reject> refused) {
    return finish();
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    try {
      finish();
      return fault;
    } catch (LoadException refusal) {
      // One with no line, from a foreign key, may be due only to the rows that were not sent.
      return refusal.problem().line() != null ? refusal : fault;
    }
  }

  private Statement start(Plan first) throws SQLException {
    String sql = first.copyStatement();
    TableName table = into == null ? first.target().table() : into;
    CopyStream copy =
        new CopyStream(connection, first.copyStatement(table, freeze), first.binary());
    sent = 0;
    open = new Statement(copy, sql, new CopyPlaces(first, table));
    return open;
  }
}

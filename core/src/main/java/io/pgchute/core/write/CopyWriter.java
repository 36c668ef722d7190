package io.pgchute.core.write;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends batches through COPY on one connection, within the caller's transaction. */
public final class CopyWriter implements RowSink {
  /**
   * The driver learns of a refused row only when the COPY ends, and each new COPY leaves a few
   * pages empty, so statements are long but not endless.
   */
  private static final long STATEMENT_BYTES = 64L << 20;

  /** The server copies a whole message before it reads any of it, so one should fit its cache. */
  private static final int MESSAGE_BYTES = 64 << 10;

  private static final byte[] HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final byte[] TRAILER = {-1, -1};

  private record Statement(CopyIn copy, String sql, boolean binary, CopyPlaces places) {}

  private final Connection connection;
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
    this.connection = connection;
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
      for (int at = part.position(); at < part.limit(); at += MESSAGE_BYTES) {
        int size = Math.min(MESSAGE_BYTES, part.limit() - at);
        statement.copy().writeToCopy(part.array(), part.arrayOffset() + at, size);
      }
    }
    sent += batch.size();
    if (mayCut && (sent >= STATEMENT_BYTES || statement.places().isLarge())) {
      finish();
    }
  }

  /** Ends the open COPY, and returns how many rows the server has stored in all. */
  public long finish() {
    Statement statement = open;
    open = null;
    if (statement != null) {
      try {
        if (statement.binary()) {
          statement.copy().writeToCopy(TRAILER, 0, TRAILER.length);
        }
        stored += statement.copy().endCopy();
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
    CopyIn copy =
        connection.unwrap(PGConnection.class).getCopyAPI().copyIn(first.copyStatement(freeze));
    if (first.binary()) {
      copy.writeToCopy(HEADER, 0, HEADER.length);
    }
    sent = 0;
    open = new Statement(copy, sql, first.binary(), new CopyPlaces(first));
    return open;
  }
}

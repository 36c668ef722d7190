package io.pgchute.core.write;

import io.pgchute.core.format.CopyBinary;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One COPY FROM STDIN statement, which takes bare rows. */
public final class CopyStream {
  /** The server copies a whole message before it reads any of it, so one should fit its cache. */
  private static final int MESSAGE_BYTES = 64 << 10;

  private static final byte[] HEADER = CopyBinary.header();
  private static final byte[] TRAILER = CopyBinary.trailer();

  private final CopyIn copy;
  private final boolean binary;

  public CopyStream(Connection connection, String sql, boolean binary) throws SQLException {
    this.copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
    this.binary = binary;
    if (binary) {
      copy.writeToCopy(HEADER, 0, HEADER.length);
    }
  }

  /** Sends what remains of a heap buffer, and leaves its position as it is. */
  public void write(ByteBuffer rows) throws SQLException {
    for (int at = rows.position(); at < rows.limit(); at += MESSAGE_BYTES) {
      int size = Math.min(MESSAGE_BYTES, rows.limit() - at);
      copy.writeToCopy(rows.array(), rows.arrayOffset() + at, size);
    }
  }

  /** Returns how many rows were stored. Only here does the driver learn of a refusal. */
  public long end() throws SQLException {
    if (binary) {
      copy.writeToCopy(TRAILER, 0, TRAILER.length);
    }
    return copy.endCopy();
  }
}

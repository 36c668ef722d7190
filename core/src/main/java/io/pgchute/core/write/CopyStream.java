package io.pgchute.core.write;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One COPY FROM STDIN statement, which takes bare rows. */
public final class CopyStream {
  /** The server copies a whole message before it reads any of it, so one should fit its cache. */
  private static final int MESSAGE_BYTES = 64 << 10;

  private static final byte[] HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  private static final byte[] TRAILER = {-1, -1};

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

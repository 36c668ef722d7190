package io.pgchute.topics.client;

import io.pgchute.core.input.Chunk;
import io.pgchute.core.pipeline.Chunks;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Chunks as one stream of bytes again, after a number of empty lines. */
final class JoinedChunks extends InputStream {
  private final Chunks chunks;
  private long emptyLines;
  private ByteBuffer current = ByteBuffer.allocate(0);

  JoinedChunks(Chunks chunks, long emptyLines) {
    this.chunks = chunks;
    this.emptyLines = emptyLines;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int from, int most) {
    if (emptyLines > 0) {
      int count = (int) Math.min(most, emptyLines);
      Arrays.fill(into, from, from + count, (byte) '\n');
      emptyLines -= count;
      return count;
    }
    while (!current.hasRemaining()) {
      Chunk chunk = chunks.next();
      if (chunk == null) {
        return -1;
      }
      current = chunk.data().duplicate();
    }
    int count = Math.min(most, current.remaining());
    current.get(into, from, count);
    return count;
  }

  @Override
  public void close() {
    chunks.close();
  }
}

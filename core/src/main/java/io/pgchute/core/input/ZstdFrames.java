package io.pgchute.core.input;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Joined zstd frames. The library's own stream takes a cut for the end when it falls soon after a
 * whole frame, and so loses rows.
 */
final class ZstdFrames extends BulkStream {
  private final InputStream stored;
  private final ZstdDecompressCtx context = new ZstdDecompressCtx();
  private final byte[] block = new byte[ReadBuffer.BLOCK];
  private final ByteBuffer packed = ByteBuffer.allocateDirect(ReadBuffer.BLOCK).flip();
  private final ByteBuffer plain = ByteBuffer.allocateDirect(ReadBuffer.BLOCK).flip();
  private boolean betweenFrames;

  private ZstdFrames(InputStream stored) {
    this.stored = stored;
  }

  static InputStream open(InputStream stored) throws IOException {
    try {
      return new ZstdFrames(stored);
    } catch (LinkageError e) {
      throw InputFault.ofFile(
          "It is compressed with zstd, whose library does not load here. Decompress it first.");
    }
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    while (!plain.hasRemaining()) {
      // A full buffer may have left output behind in the decoder.
      boolean drained = betweenFrames || plain.limit() < plain.capacity();
      if (drained && !packed.hasRemaining()) {
        int read = stored.read(block);
        if (read < 0 && betweenFrames) {
          return -1;
        }
        if (read < 0) {
          throw Decompressed.cutShort("zstd");
        }
        packed.clear().put(block, 0, read).flip();
      }
      betweenFrames = context.decompressDirectByteBufferStream(plain.clear(), packed);
      plain.flip();
    }
    int count = Math.min(length, plain.remaining());
    plain.get(into, offset, count);
    return count;
  }

  @Override
  public void close() {
    context.close();
  }
}

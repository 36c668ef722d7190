package io.pgchute.connector.rig;

import io.pgchute.core.input.Source;
import io.pgchute.core.route.Load;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An input that a test writes to while a load reads it. */
public final class Pipe implements Source {
  private static final ByteBuffer END = ByteBuffer.allocate(0);

  private final BlockingQueue<ByteBuffer> written = new LinkedBlockingQueue<>();

  public Pipe write(byte[] bytes) {
    written.add(ByteBuffer.wrap(bytes));
    return this;
  }

  public Pipe end() {
    written.add(END);
    return this;
  }

  public Load into(String table, String... options) {
    return new Load(UUID.randomUUID(), Input.spec(table, options), List.of(this));
  }

  @Override
  public String name() {
    return "stdin";
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.empty();
  }

  @Override
  public InputStream open() {
    return new InputStream() {
      private ByteBuffer current = ByteBuffer.allocate(0);

      @Override
      public int read() throws InterruptedIOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] into, int from, int most) throws InterruptedIOException {
        try {
          while (!current.hasRemaining() && current != END) {
            current = written.take();
          }
        } catch (InterruptedException e) {
          throw new InterruptedIOException();
        }
        int count = Math.min(most, current.remaining());
        current.get(into, from, count);
        return current == END ? -1 : count;
      }
    };
  }
}

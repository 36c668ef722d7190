package io.pgchute.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Holds loads at a given statement. It reads what clients send through a proxy, so it needs neither
 * a switch in pgchute nor a trigger, which would rule out lanes and swaps.
 */
final class Tripwire {
  /** Stands for a piece of a COPY's data, or for its end. */
  static final String COPY_DATA = "<copy data>";

  /** Stands for the COMMIT of a transaction that has recorded a load's outcome. */
  static final String LEDGER_COMMIT = "<ledger commit>";

  private static final Pattern LOAD_SESSION = Pattern.compile("pgchute:[^\0]*:[0-9a-f-]{36}\0");

  /** One setting of the wire. Once tripped it holds every later match too, on any connection. */
  static final class Trap implements AutoCloseable {
    private final Moment.Wire wire;
    private final Pattern pattern;
    private final AtomicInteger matches = new AtomicInteger();
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile boolean holding;
    private volatile boolean discarding;

    private Trap(Moment.Wire wire) {
      this.wire = wire;
      this.pattern = Pattern.compile(wire.statement(), Pattern.CASE_INSENSITIVE);
    }

    boolean holdsALoad() {
      return holding;
    }

    boolean hasSeenAMatch() {
      return matches.get() > 0;
    }

    /** Breaks the held connections, as if their client had died before it sent the statement. */
    void discard() {
      discarding = true;
      close();
    }

    /** Lets the held statements go on. */
    @Override
    public void close() {
      released.countDown();
    }

    /** An empty pattern is for loads alone; any other also holds whoever would do their work. */
    private boolean catches(String statement, boolean ofALoad) {
      return released.getCount() > 0
          && (ofALoad || !wire.statement().isEmpty())
          && pattern.matcher(statement).find()
          && matches.getAndIncrement() >= wire.passed();
    }

    private void hold() throws IOException {
      holding = true;
      try {
        released.await();
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
      if (discarding) {
        throw new IOException("The statement was discarded.");
      }
    }
  }

  private volatile @Nullable Trap trap;

  Trap set(Moment.Wire wire) {
    Trap fresh = new Trap(wire);
    trap = fresh;
    return fresh;
  }

  /** For the proxy: what one client sends, passed on a statement at a time. */
  InputStream watch(InputStream client) {
    return new Messages(new DataInputStream(new BufferedInputStream(client)));
  }

  private final class Messages extends InputStream {
    private final DataInputStream in;
    private ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);
    private boolean started;
    private boolean ofALoad;
    private boolean recorded;
    private @Nullable Trap atSync;

    Messages(DataInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      return current.available() > 0 || next() ? current.read() : -1;
    }

    @Override
    public int read(byte[] to, int offset, int length) throws IOException {
      return current.available() > 0 || next() ? current.read(to, offset, length) : -1;
    }

    /** A statement stays with its Execute, for a proxy that cuts the connection after it. */
    private boolean next() throws IOException {
      ByteArrayOutputStream piece = new ByteArrayOutputStream();
      try {
        int type = copyMessage(new DataOutputStream(piece));
        boolean parsed = type == 'P';
        while (parsed && type != 'E' && type != 'S') {
          type = copyMessage(new DataOutputStream(piece));
        }
      } catch (EOFException e) {
        return false;
      }
      current = new ByteArrayInputStream(piece.toByteArray());
      return true;
    }

    /**
     * Returns its type. Messages have none until after the startup message, the first with a body.
     */
    private int copyMessage(DataOutputStream out) throws IOException {
      int type = started ? in.readUnsignedByte() : 0;
      int length = in.readInt();
      byte[] body = new byte[length - Integer.BYTES];
      in.readFully(body);
      if (started) {
        out.writeByte(type);
      }
      out.writeInt(length);
      out.write(body);
      started |= body.length > Integer.BYTES;
      inspect(type, body);
      return type;
    }

    private void inspect(int type, byte[] body) throws IOException {
      switch (type) {
        case 0 -> ofALoad = LOAD_SESSION.matcher(text(body)).find();
        case 'Q' -> pass(text(body).split("\0", -1)[0].strip());
        case 'P' -> pass(text(body).split("\0", -1)[1].strip());
        case 'd', 'c' -> pass(COPY_DATA);
        case 'S' -> {
          // The server has run the statement by now, but replies only to the Sync.
          Trap waiting = atSync;
          atSync = null;
          if (waiting != null) {
            waiting.hold();
          }
        }
        default -> {}
      }
    }

    private void pass(String sql) throws IOException {
      String statement = recorded && sql.equals("COMMIT") ? LEDGER_COMMIT : sql;
      recorded = !sql.equals("COMMIT") && (recorded || sql.startsWith("update pgchute.loads"));
      ofALoad |=
          sql.contains("application_name") && LOAD_SESSION.matcher(sql.replace('\'', '\0')).find();
      Trap set = trap;
      if (atSync != null && !statement.equals(COPY_DATA)) {
        // The next of several statements that were sent together.
        inspect('S', new byte[0]);
      } else if (set != null && set.catches(statement, ofALoad)) {
        if (set.wire.run()) {
          atSync = set;
        } else {
          set.hold();
        }
      }
    }

    private static String text(byte[] body) {
      return new String(body, UTF_8);
    }
  }
}

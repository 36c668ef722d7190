package io.pgchute.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Forwards a loopback port to a server, and breaks connections when a test says so. */
public final class TcpProxy implements AutoCloseable {
  private static final int BUFFER = 64 * 1024;

  private final String host;
  private final int targetPort;
  private final UnaryOperator<InputStream> tap;
  private final ServerSocket listener;
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Trap> trap = new AtomicReference<>();
  private final AtomicInteger markerCuts = new AtomicInteger();
  private volatile boolean refusing;

  /** The marker has one char for each of its bytes. */
  private record Trap(String marker, boolean deliver) {}

  private TcpProxy(String host, int targetPort, UnaryOperator<InputStream> tap) throws IOException {
    this.tap = tap;
    this.host = host;
    this.targetPort = targetPort;
    this.listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  }

  public static TcpProxy to(String host, int port) {
    return to(host, port, UnaryOperator.identity());
  }

  /** What each client sends goes through the tap, which may hold it, or throw to cut it off. */
  public static TcpProxy to(String host, int port, UnaryOperator<InputStream> tap) {
    try {
      TcpProxy proxy = new TcpProxy(host, port, tap);
      spawn(proxy::acceptAll);
      return proxy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The port that clients use, on 127.0.0.1. */
  public int port() {
    return listener.getLocalPort();
  }

  /** Breaks every open connection. */
  public void cutConnections() {
    links.forEach(Link::cut);
  }

  /** While true, new connections are closed at once. Open ones are left alone. */
  public void refuse(boolean refuse) {
    refusing = refuse;
  }

  /**
   * Breaks the next connection whose client sends the marker, once, so that the server never gets
   * the whole marker. It must travel in the clear, and a statement prepared earlier does not.
   */
  public void cutBefore(String marker) {
    arm(marker, false);
  }

  /** Like {@link #cutBefore}, but the server gets those bytes, and the client gets no reply. */
  public void cutAfter(String marker) {
    arm(marker, true);
  }

  /** How many connections a marker has cut, so that a test can prove that its fault happened. */
  public int markerCuts() {
    return markerCuts.get();
  }

  private void arm(String marker, boolean deliver) {
    trap.set(new Trap(new String(marker.getBytes(UTF_8), ISO_8859_1), deliver));
  }

  @Override
  public void close() {
    refusing = true;
    shut(listener);
    cutConnections();
  }

  private void acceptAll() {
    while (!listener.isClosed()) {
      try {
        Link link = new Link(listener.accept());
        links.add(link);
        spawn(link::forwardRequests);
      } catch (IOException e) {
        shut(listener);
      }
    }
  }

  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();

    Link(Socket client) {
      this.client = client;
    }

    void forwardRequests() {
      try {
        if (refusing) {
          cut();
          return;
        }
        server.connect(new InetSocketAddress(InetAddress.getAllByName(host)[0], targetPort));
        server.setTcpNoDelay(true);
        client.setTcpNoDelay(true);
        spawn(this::forwardReplies);
        copyUntilMarker(tap.apply(client.getInputStream()));
        // Not a close: a reset could make the server drop what it has been sent.
        server.shutdownOutput();
      } catch (IOException e) {
        cut();
      }
    }

    private void copyUntilMarker(InputStream requests) throws IOException {
      byte[] buffer = new byte[BUFFER];
      String tail = "";
      for (int n = requests.read(buffer); n >= 0; n = requests.read(buffer)) {
        Trap armed = trap.get();
        String seen = armed == null ? "" : tail + new String(buffer, 0, n, ISO_8859_1);
        if (armed != null && seen.contains(armed.marker()) && trap.compareAndSet(armed, null)) {
          markerCuts.incrementAndGet();
          shut(client);
          server.getOutputStream().write(buffer, 0, armed.deliver() ? n : 0);
          return;
        }
        // A marker may straddle two reads.
        tail = armed == null ? "" : lastChars(seen, armed.marker().length() - 1);
        server.getOutputStream().write(buffer, 0, n);
      }
    }

    private void forwardReplies() {
      try {
        server.getInputStream().transferTo(client.getOutputStream());
        cut();
      } catch (IOException e) {
        drainThenCut();
      }
    }

    /** With the client gone, the server must still be able to finish what it was sent. */
    private void drainThenCut() {
      try {
        server.getInputStream().transferTo(OutputStream.nullOutputStream());
        cut();
      } catch (IOException e) {
        cut();
      }
    }

    void cut() {
      shut(client);
      shut(server);
      links.remove(this);
    }
  }

  private static String lastChars(String text, int count) {
    return text.substring(Math.max(0, text.length() - count));
  }

  private static void shut(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void spawn(Runnable work) {
    Thread thread = new Thread(work, "tcp-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}

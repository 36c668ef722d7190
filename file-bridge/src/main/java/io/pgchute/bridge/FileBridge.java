package io.pgchute.bridge;

import io.pgchute.core.metrics.LoadCounters;
import io.pgchute.core.metrics.Published;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Text;
import io.pgchute.core.route.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Loads each file that appears in an inbox exactly once. The route stays the caller's to close. */
public final class FileBridge implements AutoCloseable {
  private static final long STANDBY_MILLIS = 250;
  private static final long CLOSE_SECONDS = 10;

  private final BridgeSettings settings;
  private final Route route;
  private final BridgeListener listener;
  private final Path inbox;
  private final Disk disk;
  private final LoadCounters counters = new LoadCounters();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final ReentrantLock serving = new ReentrantLock();
  private volatile @Nullable Dispatcher current;
  private volatile @Nullable String problem;

  public FileBridge(BridgeSettings settings, Route route, BridgeListener listener) {
    this(settings, route, listener, Disk.Probe.NONE);
  }

  FileBridge(BridgeSettings settings, Route route, BridgeListener listener, Disk.Probe probe) {
    this.settings = settings;
    this.route = route;
    this.listener = new CountingListener(listener, counters);
    this.inbox = settings.inbox();
    this.disk = new Disk(inbox, probe);
  }

  /**
   * Serves until {@link #close()} or an interrupt, and waits out outages and another bridge's lock.
   * Creates a missing inbox. Its metrics are in JMX meanwhile.
   */
  public void run() throws InterruptedException {
    createInbox();
    Published metrics = new Published("inbox", inbox.toAbsolutePath().normalize().toString());
    try (metrics) {
      metrics.add("loads", counters).add("inbox", new InboxGauges(this::state));
      serveOrStandBy();
    }
  }

  private void serveOrStandBy() throws InterruptedException {
    Notices notices = new Notices(listener);
    do {
      try {
        Optional<InboxLock> lock = InboxLock.tryAcquire(disk);
        problem = null;
        if (lock.isPresent()) {
          serve(lock.get(), false);
          notices.forget();
        } else {
          notices.once(taken() + " Standing by.");
        }
      } catch (IOException e) {
        problem = unusable(e);
        notices.once(problem + " Waiting.");
      }
    } while (!closed.await(STANDBY_MILLIS, TimeUnit.MILLISECONDS));
  }

  /**
   * Takes the files that are there now, and returns their results in the order they ended. A file
   * that does not become ready stays, with a notice. One that cannot be claimed gives a failed
   * result, as do a wrong rules file and an earlier failure that holds files back. One that stays
   * claimed gives a pending result. None of these reaches the listener's {@code finished}.
   *
   * @throws LoadException for an outage, a missing ledger, or an inbox that another bridge serves
   */
  public List<LoadResult> runOnce() throws InterruptedException {
    if (!Files.isDirectory(inbox)) {
      throw new LoadException(ErrorCode.USAGE, "The inbox " + inbox + " is not a folder.");
    }
    try {
      return serve(
          InboxLock.tryAcquire(disk)
              .orElseThrow(() -> new LoadException(ErrorCode.LOCKED, taken())),
          true);
    } catch (IOException e) {
      throw new LoadException(ErrorCode.BAD_INPUT, unusable(e), e);
    }
  }

  /** The outcomes of the files that this bridge has moved to {@code _done} or {@code _failed}. */
  public LoadCounters counters() {
    return counters;
  }

  /** Any thread may ask, and it does not wait. */
  public BridgeState state() {
    Dispatcher dispatcher = current;
    if (closed.getCount() == 0) {
      return BridgeState.idle(null);
    }
    return dispatcher == null ? BridgeState.idle(problem) : dispatcher.state();
  }

  /** Interrupts the running loads, which stay claimed, and waits for the lock to be released. */
  @Override
  public void close() {
    closed.countDown();
    Dispatcher dispatcher = current;
    if (dispatcher == null) {
      return;
    }
    dispatcher.stop();
    try {
      // A listener that closes the bridge would wait for its own thread.
      if (!dispatcher.ownsCurrentThread() && serving.tryLock(CLOSE_SECONDS, TimeUnit.SECONDS)) {
        serving.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<LoadResult> serve(InboxLock lock, boolean once)
      throws IOException, InterruptedException {
    serving.lock();
    try (lock;
        Dispatcher dispatcher = new Dispatcher(settings, route, listener, lock, disk, once)) {
      current = dispatcher;
      return closed.getCount() == 0 ? List.of() : dispatcher.run();
    } finally {
      current = null;
      serving.unlock();
    }
  }

  private void createInbox() {
    try {
      if (!Files.isDirectory(inbox)) {
        Files.createDirectories(inbox);
      }
    } catch (IOException e) {
      throw new LoadException(ErrorCode.USAGE, unusable(e), e);
    }
  }

  private String taken() {
    return "Another bridge is serving " + Text.printable(inbox.toString()) + ".";
  }

  private String unusable(IOException e) {
    return "The inbox " + inbox + " cannot be served: " + Disk.explain(e) + ".";
  }
}

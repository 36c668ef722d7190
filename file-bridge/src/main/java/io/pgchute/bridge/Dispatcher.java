package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import io.pgchute.core.route.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Decides which file goes next, for as long as the inbox's lock is held. Its state belongs to the
 * thread that calls {@link #run()}; other threads reach it through the {@link Workers}' mailbox.
 */
final class Dispatcher implements AutoCloseable {
  private static final long SCAN_MILLIS = 1000;
  // A large backlog is scanned less often, so that scans take at most this fraction of the time.
  private static final long SCAN_SHARE = 100;
  private static final int SPARE_CANDIDATES = 16;

  private final BridgeSettings settings;
  private final BridgeListener listener;
  private final InboxLock lock;
  private final boolean once;
  private final Workers workers = new Workers();
  private final FolderEvents events;
  private final Arrivals arrivals;
  private final WorkFolder work;
  private final RouteGate gate;
  private final Job.Context context;
  private final List<Job> jobs = new ArrayList<>();
  private final Set<Job> running = new HashSet<>();
  private final List<LoadResult> results = new ArrayList<>();
  private long nextScan;
  private long nextLook;
  private volatile boolean stopped;
  private volatile BridgeState state = BridgeState.IDLE;

  Dispatcher(
      BridgeSettings settings,
      Route route,
      BridgeListener listener,
      InboxLock lock,
      Disk disk,
      boolean once) {
    this.settings = settings;
    this.listener = listener;
    this.lock = lock;
    this.once = once;
    this.events = new FolderEvents(this::created, () -> workers.post(() -> nextScan = 0));
    this.arrivals = new Arrivals(settings, listener, once ? folder -> {} : events::watch);
    this.work = new WorkFolder(settings, disk, listener);
    this.gate = new RouteGate(route, listener, once);
    Archive archive = new Archive(disk, settings.withProfile());
    this.context = new Job.Context(route, archive, listener, settings.quietPeriod());
  }

  /** Serves until stopped or, in a single pass, until nothing is left. Returns a pass's results. */
  List<LoadResult> run() throws IOException, InterruptedException {
    work.recover(this::keep).forEach(claim -> jobs.add(new Job(context, claim, true)));
    listener.watching();
    scan();
    // An outage is worth knowing of before any file is ready.
    gate.isOpen();
    while (!stopped) {
      lock.check();
      if (Clock.now() >= nextScan) {
        scan();
      }
      nextLook = nextScan;
      startClaimed();
      startArrivals();
      if (once && running.isEmpty() && isPassOver()) {
        break;
      }
      LoadException fault = gate.fault();
      state = arrivals.state(fault == null ? null : fault.getMessage(), jobs.size());
      workers.handleMail(nextLook);
    }
    return List.copyOf(results);
  }

  BridgeState state() {
    return state;
  }

  void stop() {
    stopped = true;
    workers.post(() -> {});
  }

  boolean ownsCurrentThread() {
    return workers.ownsCurrentThread();
  }

  private boolean isPassOver() {
    LoadException fault = gate.fault();
    if (fault != null) {
      throw fault;
    }
    return jobs.isEmpty() && arrivals.heads().isEmpty();
  }

  private void created(Path entry) {
    workers.post(() -> arrivals.created(entry));
  }

  private void scan() {
    long start = Clock.now();
    arrivals.scan();
    long pause = Math.max(SCAN_MILLIS, Math.min((Clock.now() - start) * SCAN_SHARE, 10_000));
    nextScan = once ? Clock.NEVER : Clock.now() + pause;
  }

  private void startClaimed() {
    Set<String> tables = new HashSet<>();
    for (Job job : jobs) {
      boolean isNext = tables.add(job.queueKey()) && !running.contains(job);
      if (isNext && freeSlots() > 0 && isDue(job.due()) && (!job.needsRoute() || isRouteOpen())) {
        start(job);
      }
    }
  }

  private void startArrivals() {
    if (freeSlots() == 0 || !isDue(gate.closedUntil())) {
      return;
    }
    List<WatchedFile> ready = readyHeads();
    if (ready.isEmpty() || !isRouteOpen()) {
      return;
    }
    Set<Path> open =
        settings.ready() == Readiness.RENAME
            ? Set.of()
            : OpenWriters.among(ready.stream().map(WatchedFile::path).toList());
    for (WatchedFile file : ready) {
      if (open.contains(file.path())) {
        file.waitForWriter();
        waitFor(file);
      } else if (freeSlots() > 0 && !stopped && isReady(file)) {
        // It was tested again because the route and the writers take time to ask.
        claim(file);
      }
    }
    // Each candidate has started or been put off, and others may not have been looked at yet.
    nextLook = 0;
  }

  private List<WatchedFile> readyHeads() {
    Set<String> busy = new HashSet<>();
    jobs.forEach(job -> busy.add(job.queueKey()));
    List<WatchedFile> ready = new ArrayList<>();
    for (WatchedFile file : arrivals.heads()) {
      if (ready.size() - SPARE_CANDIDATES >= freeSlots()) {
        break;
      }
      if (!busy.contains(queueKey(file)) && isDue(file.due()) && isReady(file)) {
        ready.add(file);
      }
    }
    return ready;
  }

  private boolean isReady(WatchedFile file) {
    try {
      if (!arrivals.refresh(file)) {
        nextLook = 0;
        return false;
      }
    } catch (IOException e) {
      cannotTake(file, e);
      return false;
    }
    boolean ready =
        switch (settings.ready()) {
          case QUIET -> file.isQuiet();
          case MARKER ->
              file.isMarked(
                  Files.isRegularFile(
                      file.place().markerIn(settings.inbox()), LinkOption.NOFOLLOW_LINKS));
          case RENAME -> true;
        };
    if (!ready) {
      waitFor(file);
    }
    return ready;
  }

  private void waitFor(WatchedFile file) {
    nextLook = Math.min(nextLook, file.due());
    if (once && file.isHopeless()) {
      listener.notice(
          Text.printable(
              file.place() + ": Left with its table's later files, because " + file.why() + "."));
      giveUp(queueKey(file));
    }
  }

  private void claim(WatchedFile file) {
    try {
      Job job = new Job(context, work.claim(file), false);
      arrivals.remove(file);
      jobs.add(job);
      start(job);
    } catch (IOException e) {
      cannotTake(file, e);
    }
  }

  private void cannotTake(WatchedFile file, IOException e) {
    Place place = file.place();
    Problem why = Problem.of(ErrorCode.BAD_INPUT, file.waitAfter(e)).inFile(place.shownName());
    nextLook = Math.min(nextLook, file.due());
    if (once) {
      String table = place.table(settings.defaults());
      results.add(
          LoadResult.without(
              UUID.randomUUID(), LoadState.FAILED, table, List.of(place.shownName()), why));
      giveUp(queueKey(file));
    }
  }

  private void start(Job job) {
    running.add(job);
    boolean usesRoute = job.needsRoute();
    workers.start(job, step -> ended(job, step, usesRoute));
  }

  private void ended(Job job, Step step, boolean usedRoute) {
    running.remove(job);
    if (step instanceof Step.Filed filed) {
      jobs.remove(job);
      if (usedRoute) {
        gate.worked();
      }
      keep(filed.result());
      listener.finished(filed.result(), filed.movedTo());
    } else if (step instanceof Step.Dropped) {
      jobs.remove(job);
    } else if (step instanceof Step.Outage outage) {
      gate.failed(outage.cause());
    } else if (once && step instanceof Step.Stalled stalled) {
      results.add(stalled.result());
      giveUp(job.queueKey());
    }
  }

  // A service returns no results, and would hoard them.
  private void keep(LoadResult result) {
    if (once) {
      results.add(result);
    }
  }

  // Later files must not overtake the one that a single pass leaves behind.
  private void giveUp(String table) {
    jobs.removeIf(job -> job.queueKey().equals(table));
    arrivals.dropTable(table);
  }

  private boolean isRouteOpen() {
    boolean open = gate.isOpen();
    if (!open) {
      nextLook = Math.min(nextLook, gate.closedUntil());
    }
    return open;
  }

  /** Whether the time has come. If not, the dispatcher wakes when it does. */
  private boolean isDue(long time) {
    boolean due = Clock.now() >= time;
    if (!due) {
      nextLook = Math.min(nextLook, time);
    }
    return due;
  }

  private int freeSlots() {
    return settings.maxLoads() - running.size();
  }

  private String queueKey(WatchedFile file) {
    return file.place().queueKey(settings.defaults());
  }

  @Override
  public void close() throws IOException {
    try (events) {
      workers.close();
    }
  }
}

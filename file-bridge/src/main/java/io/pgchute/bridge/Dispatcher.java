package io.pgchute.bridge;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Route;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which file goes next, for as long as the inbox's lock is held. Its state belongs to the
 * thread that calls {@link #run()}; other threads reach it through the {@link Workers}' mailbox.
 */
final class Dispatcher implements AutoCloseable {
  private static final long GLANCE_MILLIS = 100;

  /** The state, with an instant in place of the oldest file's age, which goes on growing. */
  private record Snapshot(
      @Nullable String problem, int waiting, Optional<Instant> oldest, List<String> holds) {}

  private final BridgeSettings settings;
  private final BridgeListener listener;
  private final InboxLock lock;
  private final boolean once;
  private final Workers workers = new Workers();
  private final Jobs jobs = new Jobs();
  private final Tally tally;
  private final Intake intake;
  private final WorkFolder work;
  private final RouteGate gate;
  private final Pruner pruner;
  private final Job.Context context;
  private long nextLook;
  private volatile boolean stopped;
  private volatile Snapshot snapshot = new Snapshot(null, 0, Optional.empty(), List.of());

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
    this.tally = new Tally(once, listener);
    this.intake = new Intake(settings, disk, listener, tally, once ? null : workers);
    this.work = new WorkFolder(disk, listener);
    this.gate = new RouteGate(route, listener, once);
    Archive archive = new Archive(disk, settings.withProfile());
    this.pruner = new Pruner(disk, archive, settings.keepDone(), listener);
    this.context =
        new Job.Context(route, archive, listener, settings.quietPeriod(), new OpenWriters());
  }

  /** Serves until stopped or, in a single pass, until nothing is left. Returns a pass's results. */
  List<LoadResult> run() throws IOException, InterruptedException {
    work.recover(tally::add).forEach(claim -> jobs.add(new Job(context, claim, true)));
    work.holds(tally::add).forEach(intake::restore);
    listener.watching();
    while (!stopped) {
      lock.check();
      intake.update(jobs);
      publish();
      startPruning();
      // An outage and its end are worth knowing of while no file is ready.
      nextLook = gate.probe();
      startClaimed();
      startArrivals();
      if (once && jobs.running() == 0 && isPassOver()) {
        awaitPruning();
        break;
      }
      publish();
      workers.handleMail(Math.min(nextLook, intake.due()));
    }
    return intake.results();
  }

  BridgeState state() {
    Snapshot last = snapshot;
    long age = last.oldest().map(since -> since.until(Instant.now(), ChronoUnit.MILLIS)).orElse(0L);
    return new BridgeState(
        true, last.problem(), last.waiting(), Duration.ofMillis(Math.max(0, age)), last.holds());
  }

  void stop() {
    stopped = true;
    workers.post(() -> {});
  }

  boolean ownsCurrentThread() {
    return workers.ownsCurrentThread();
  }

  private void publish() {
    LoadException fault = gate.fault();
    List<Job> claimed = jobs.all();
    snapshot =
        new Snapshot(
            fault == null ? intake.problem() : fault.getMessage(),
            intake.waitingFiles() + claimed.size(),
            Stream.concat(intake.oldest().stream(), claimed.stream().map(Job::arrived))
                .min(Comparator.naturalOrder()),
            intake.holds());
  }

  private boolean isPassOver() {
    LoadException fault = gate.fault();
    if (fault != null) {
      throw fault;
    }
    return jobs.idle().stream().allMatch(job -> tally.hasLeft(job.queueKey())) && intake.isAtRest();
  }

  // A file that a crash parted from its result could be taken for another's rejects.
  private void startPruning() {
    if (pruner.isToStart() && jobs.all().stream().noneMatch(Job::hasLeftItsClaim)) {
      pruner.start(once);
    }
  }

  private void awaitPruning() throws InterruptedException {
    startPruning();
    boolean ended = false;
    while (!ended && !stopped) {
      ended = pruner.awaitEnd(GLANCE_MILLIS);
    }
  }

  private void startClaimed() {
    for (Job job : jobs.idle()) {
      if (freeSlots() > 0
          && !tally.hasLeft(job.queueKey())
          && isDue(job.due())
          && (!job.needsRoute() || isRouteOpen())) {
        start(job);
      }
    }
  }

  private void startArrivals() {
    if (freeSlots() == 0 || !isDue(gate.closedUntil())) {
      return;
    }
    Picker picker = intake.picker();
    List<Waiting> ready = picker.candidates(freeSlots(), jobs::has);
    if (!ready.isEmpty() && !isRouteOpen()) {
      return;
    }
    for (Waiting file : picker.unwritten(ready, context.writers())) {
      // It is tested again because the route and the writers take time to ask.
      if (freeSlots() > 0 && !stopped && picker.isReady(file)) {
        claim(file);
      }
    }
    if (freeSlots() > 0) {
      nextLook = Math.min(nextLook, intake.nextTurn());
    }
  }

  private void claim(Waiting file) {
    try {
      Job job = new Job(context, work.claim(file), false);
      intake.claimed(file);
      jobs.add(job);
      start(job);
    } catch (IOException e) {
      intake.picker().cannotTake(file, e);
    }
  }

  private void start(Job job) {
    jobs.started(job);
    boolean usesRoute = job.needsRoute();
    workers.start(job, step -> ended(job, step, usesRoute));
  }

  private void ended(Job job, Step step, boolean usedRoute) {
    jobs.paused(job);
    if (step instanceof Step.Filed filed) {
      forget(job);
      if (usedRoute) {
        gate.worked();
      }
      tally.add(filed.result());
      listener.finished(filed.result(), filed.movedTo());
      intake.filed(job.record());
    } else if (step instanceof Step.Dropped) {
      forget(job);
    } else if (step instanceof Step.Outage outage) {
      gate.failed(outage.cause());
    } else if (step instanceof Step.Stalled stalled) {
      tally.leave(job.queueKey(), stalled.result());
    }
  }

  private void forget(Job job) {
    jobs.remove(job);
    intake.wake(job.queueKey());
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
    return settings.maxLoads() - jobs.running();
  }

  @Override
  public void close() throws IOException {
    try (intake;
        pruner) {
      workers.close();
    }
  }
}

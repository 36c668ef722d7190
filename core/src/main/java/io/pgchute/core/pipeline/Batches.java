package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Plans;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.thread.Daemons;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a feed on its own thread, and hands out its pieces as batches. Invariant 6, timing decides
 * nothing: batches and faults come out in file order, whichever parser finishes first.
 */
final class Batches implements AutoCloseable {
  /** A chunk and its batch are both held for a moment, and binary rows are often the larger. */
  private static final int GROWTH = 3;

  private static final int OVERHEAD = 1024;
  private static final long BYTES_PER_WORKER = 4L << 20;

  /** A batch, how far into the input it reaches, and what frees its array for another. */
  record Next(Plan plan, Batch batch, long position, Runnable release) {}

  /** A piece on its way to being a batch. With no chunk, it is the feed's end or its failure. */
  private record Slot(@Nullable ChunkStamp chunk, CompletableFuture<@Nullable Next> next) {}

  private final Feed feed;
  private final IntFunction<Plans> plans;
  private final Parsers parsers;
  private final Budget budget;
  private final Timings timings;
  private final BlockingQueue<Slot> queue = new LinkedBlockingQueue<>();
  private final Thread reader = Daemons.create("read", this::read);
  private volatile boolean passing;
  private long held;
  private @Nullable Slot ahead;

  /** {@code plans} gives those of each stream's table. */
  Batches(Feed feed, IntFunction<Plans> plans, Parsers parsers, int workers, Timings timings) {
    this.feed = feed;
    this.plans = plans;
    this.parsers = parsers;
    this.timings = timings;
    this.budget =
        new Budget(
            Math.min(
                Math.max(2, workers) * BYTES_PER_WORKER, Runtime.getRuntime().maxMemory() / 8));
  }

  void start() {
    reader.start();
  }

  /**
   * The next batch of the streams below {@code end}, or null after their last. The one before it is
   * let go.
   */
  @Nullable Next next(int end) throws InterruptedException {
    budget.change(-held);
    held = 0;
    Slot slot = ahead == null ? queue.take() : ahead;
    ahead = slot;
    if (slot.chunk() != null && slot.chunk().stream() >= end) {
      return null;
    }
    Next next = await(slot);
    if (next != null) {
      ahead = null;
      held = next.batch().weight();
    }
    return next;
  }

  /** Whether {@link #next} has come to the end of the feed. */
  boolean hasEnded() {
    return ahead != null && ahead.chunk() == null;
  }

  /** Stops parsing, and gives only the stamps of the pieces that are left, whatever they hold. */
  void passRest(Consumer<ChunkStamp> taker) throws InterruptedException {
    passing = true;
    budget.lift();
    Slot slot = queue.take();
    for (; slot.chunk() != null; slot = queue.take()) {
      taker.accept(slot.chunk());
    }
    await(slot);
    join();
  }

  /** Stops reading at the next piece. It does not wait, since a pipe may never send another. */
  @Override
  public void close() {
    budget.close();
    parsers.close();
  }

  /** Waits until the feed is free for the calling thread, after {@link #close}. */
  void join() throws InterruptedException {
    reader.join();
  }

  boolean isReading() {
    return reader.isAlive();
  }

  private static @Nullable Next await(Slot slot) throws InterruptedException {
    try {
      return slot.next().get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException known ? known : new IllegalStateException(e);
    }
  }

  private void read() {
    try {
      for (Piece piece = timedNext(); piece != null; piece = timedNext()) {
        if (!submit(piece, feed.position())) {
          return;
        }
      }
      queue.add(new Slot(null, CompletableFuture.completedFuture(null)));
    } catch (InterruptedException | RuntimeException | Error e) {
      queue.add(new Slot(null, CompletableFuture.failedFuture(e)));
    }
  }

  private @Nullable Piece timedNext() throws InterruptedException {
    long started = System.nanoTime();
    Piece piece = feed.next(this::isFresh);
    timings.add(feed.stage(), started);
    return piece;
  }

  private boolean submit(Piece piece, long position) throws InterruptedException {
    if (piece instanceof Piece.Ready ready) {
      // Whoever made this batch may still hold it.
      Next next = new Next(planOf(ready), ready.batch(), position, () -> {});
      return budget.take(ready.batch().weight())
          && queue.add(new Slot(ready.batch().chunk(), CompletableFuture.completedFuture(next)));
    }
    Piece.Raw raw = (Piece.Raw) piece;
    long estimate = (long) raw.chunk().size() * GROWTH + OVERHEAD;
    return budget.take(estimate)
        && queue.add(new Slot(ChunkStamp.of(raw.chunk()), parse(raw, estimate, position)));
  }

  /** A file that does not fit the table fails only its own pieces, which a limit may pass over. */
  private CompletableFuture<@Nullable Next> parse(Piece.Raw raw, long estimate, long position) {
    if (passing) {
      return CompletableFuture.completedFuture(null);
    }
    try {
      Plan plan = plans.apply(raw.chunk().stream()).of(raw.head(), raw.chunk());
      return parsers
          .parse(plan, raw.chunk())
          .thenApply(
              batch -> {
                budget.change(batch.weight() - estimate);
                return new Next(plan, batch, position, parsers.releaseOf(batch, raw.chunk()));
              });
    } catch (LoadException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** The plan was read under the table's lock, so its fingerprint is the one that counts. */
  private boolean isFresh(Piece.Ready ready) {
    try {
      return planOf(ready).fingerprint().equals(ready.batch().fingerprint());
    } catch (LoadException e) {
      // The raw chunk meets the same fault, and has the line to report it with.
      return false;
    }
  }

  private Plan planOf(Piece.Ready ready) {
    return plans.apply(ready.batch().chunk().stream()).of(ready.head());
  }
}

package io.pgchute.core.pipeline;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Plans;
import io.pgchute.core.result.LoadException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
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

  /** A batch, and how far into the input it reaches. */
  record Next(Plan plan, Batch batch, long position) {}

  private static final CompletableFuture<Next> END = new CompletableFuture<>();

  private final Feed feed;
  private final Plans plans;
  private final Parsers parsers;
  private final Budget budget;
  private final Timings timings;
  private final BlockingQueue<CompletableFuture<Next>> queue = new LinkedBlockingQueue<>();
  private final Thread reader = new Thread(this::read, "pgchute-read");
  private long held;

  Batches(Feed feed, Plans plans, Parsers parsers, int workers, Timings timings) {
    this.feed = feed;
    this.plans = plans;
    this.parsers = parsers;
    this.timings = timings;
    this.budget =
        new Budget(
            Math.min(
                Math.max(2, workers) * BYTES_PER_WORKER, Runtime.getRuntime().maxMemory() / 8));
    reader.setDaemon(true);
  }

  void start() {
    reader.start();
  }

  /** The next batch, or null after the last. The one before it is let go. */
  @SuppressWarnings("ReferenceEquality") // END is a marker.
  @Nullable Next next() throws InterruptedException {
    budget.change(-held);
    held = 0;
    CompletableFuture<Next> slot = queue.take();
    try {
      Next next = slot == END ? null : slot.get();
      held = next == null ? 0 : weight(next.batch());
      return next;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException known ? known : new IllegalStateException(e);
    }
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

  private void read() {
    try {
      for (Piece piece = timedNext(); piece != null; piece = timedNext()) {
        if (!submit(piece, feed.position())) {
          return;
        }
      }
      queue.add(END);
    } catch (InterruptedException | RuntimeException | Error e) {
      queue.add(CompletableFuture.failedFuture(e));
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
      Next next = new Next(plans.of(ready.head()), ready.batch(), position);
      return budget.take(weight(ready.batch()))
          && queue.add(CompletableFuture.completedFuture(next));
    }
    Piece.Raw raw = (Piece.Raw) piece;
    Plan plan = plans.of(raw.head(), raw.chunk());
    long estimate = (long) raw.chunk().size() * GROWTH + OVERHEAD;
    return budget.take(estimate)
        && queue.add(
            parsers
                .parse(plan, raw.chunk())
                .thenApply(
                    batch -> {
                      budget.change(weight(batch) - estimate);
                      return new Next(plan, batch, position);
                    }));
  }

  /** The plan was read under the table's lock, so its fingerprint is the one that counts. */
  private boolean isFresh(Piece.Ready ready) {
    try {
      return plans.of(ready.head()).fingerprint().equals(ready.batch().fingerprint());
    } catch (LoadException e) {
      // The raw chunk meets the same fault, and has the line to report it with.
      return false;
    }
  }

  private static long weight(Batch batch) {
    return (long) batch.size() + batch.lines().size() + OVERHEAD;
  }
}

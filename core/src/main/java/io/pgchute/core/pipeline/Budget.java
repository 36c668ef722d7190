package io.pgchute.core.pipeline;

/**
 * Invariant 8, bounded memory: the bytes that may be on their way from the reader to the writer.
 * Pieces ask in file order, so the next one is never starved, and an oversized one runs alone.
 */
final class Budget {
  private long limit;
  private long used;
  private boolean closed;

  Budget(long limit) {
    this.limit = limit;
  }

  /** Waits for room, and returns false if the budget was closed instead. */
  synchronized boolean take(long bytes) throws InterruptedException {
    while (!closed && used > 0 && used + bytes > limit) {
      wait();
    }
    used += bytes;
    return !closed;
  }

  /** Corrects an estimate, or gives bytes back when negative. It never waits. */
  synchronized void change(long bytes) {
    used += bytes;
    notifyAll();
  }

  /** Admits everything from now on, for pieces that are dropped as they come. */
  synchronized void lift() {
    limit = Long.MAX_VALUE;
    notifyAll();
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}

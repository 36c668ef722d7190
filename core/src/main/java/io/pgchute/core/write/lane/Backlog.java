package io.pgchute.core.write.lane;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The work that waits for each lane, within one limit on its bytes (invariant 8). */
final class Backlog {
  private static final long BYTES_PER_LANE = 4L << 20;
  private static final long OVERHEAD = 1024;

  private record Item(long weight, Lane.Work work) {}

  /** An item stays at the head of its queue until it is done. */
  private final List<ArrayDeque<Item>> queues = new ArrayList<>();

  private final long[] weights;
  private final boolean[] failed;
  private final long limit;
  private long total;
  private int latest = -1;
  private boolean closed;

  Backlog(int lanes) {
    this.weights = new long[lanes];
    this.failed = new boolean[lanes];
    this.limit = Math.min(lanes * BYTES_PER_LANE, Runtime.getRuntime().maxMemory() / 8);
    for (int i = 0; i < lanes; i++) {
      queues.add(new ArrayDeque<>());
    }
  }

  /** Waits until so many bytes fit. More than the limit fit once all else is done. */
  synchronized void awaitRoom(long bytes) throws InterruptedException {
    while (total > 0 && total + bytes + OVERHEAD > limit) {
      wait();
    }
  }

  /** Lanes that have equally little to do take turns. */
  synchronized int idlest() {
    int best = (latest + 1) % weights.length;
    for (int i = 2; i <= weights.length; i++) {
      int lane = (latest + i) % weights.length;
      best = weights[lane] < weights[best] ? lane : best;
    }
    latest = best;
    return best;
  }

  /** A lane that has failed takes nothing more. */
  synchronized void add(int lane, long bytes, Lane.Work work) {
    if (!failed[lane]) {
      queues.get(lane).add(new Item(bytes + OVERHEAD, work));
      change(lane, bytes + OVERHEAD);
    }
  }

  /** Waits for the lane's next work. Null once the backlog is closed. */
  synchronized Lane.@Nullable Work next(int lane) throws InterruptedException {
    while (!closed && queues.get(lane).isEmpty()) {
      wait();
    }
    return closed ? null : queues.get(lane).element().work();
  }

  synchronized void done(int lane) {
    change(lane, -queues.get(lane).remove().weight());
  }

  synchronized void fail(int lane) {
    failed[lane] = true;
    queues.get(lane).clear();
    change(lane, -weights[lane]);
  }

  synchronized void awaitIdle() throws InterruptedException {
    while (total > 0) {
      wait();
    }
  }

  /** Returns whether any lane still had work. */
  synchronized boolean close() {
    closed = true;
    notifyAll();
    return total > 0;
  }

  private void change(int lane, long bytes) {
    weights[lane] += bytes;
    total += bytes;
    notifyAll();
  }
}

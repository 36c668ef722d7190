package io.pgchute.bridge;

import java.util.concurrent.TimeUnit;

/** Milliseconds that only go forward, so that setting the system's time makes no file ready. */
final class Clock {
  static final long NEVER = Long.MAX_VALUE;

  private static final long ORIGIN = System.nanoTime();

  private Clock() {}

  static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - ORIGIN);
  }
}

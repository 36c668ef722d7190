package io.pgchute.bridge;

/** Pauses that double up to a limit. */
final class Backoff {
  private static final long FIRST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 2000;

  private long pause = FIRST_MILLIS;

  /** The time of the next try, on the {@link Clock}. */
  long next() {
    long due = Clock.now() + pause;
    pause = Math.min(pause * 2, LONGEST_MILLIS);
    return due;
  }

  void reset() {
    pause = FIRST_MILLIS;
  }
}

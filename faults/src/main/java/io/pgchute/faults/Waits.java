package io.pgchute.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Waits on conditions, and gives up early when something has gone wrong meanwhile. */
final class Waits {
  /** Long enough for a slow machine. Whatever takes longer is stuck. */
  static final Duration LIMIT = Duration.ofMinutes(4);

  private static final long LONGEST_PAUSE_MILLIS = 100;

  /** An exception other than a {@link SuiteFailure} means "not yet": servers come and go here. */
  interface Condition {
    boolean holds() throws Exception;
  }

  interface Attempt {
    void run() throws Exception;
  }

  /** A wait that ran out. */
  static final class Stuck extends SuiteFailure {
    private static final long serialVersionUID = 1L;

    Stuck(String message) {
      super(message);
    }
  }

  private final List<Runnable> alarms = new ArrayList<>();

  /** Adds a check that throws a {@link SuiteFailure} to end any wait. */
  void watch(Runnable alarm) {
    alarms.add(alarm);
  }

  void checkAlarms() {
    alarms.forEach(Runnable::run);
  }

  /** Tries until it throws nothing. */
  void retry(String what, Attempt attempt) throws InterruptedException {
    until(
        what,
        () -> {
          attempt.run();
          return true;
        });
  }

  void until(String what, Condition condition) throws InterruptedException {
    until(what, LONGEST_PAUSE_MILLIS, condition);
  }

  void until(String what, long pauseMillis, Condition condition) throws InterruptedException {
    long started = System.nanoTime();
    String trouble = "";
    while (System.nanoTime() - started < LIMIT.toNanos()) {
      checkAlarms();
      try {
        if (condition.holds()) {
          return;
        }
        trouble = "";
      } catch (SuiteFailure | InterruptedException e) {
        throw e;
      } catch (Exception e) {
        trouble = " The last try gave " + e;
      }
      Thread.sleep(pauseMillis);
    }
    throw new Stuck(
        "Stuck: waited " + LIMIT.toMinutes() + " minutes until " + what + "." + trouble);
  }
}

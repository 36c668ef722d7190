package io.pgchute.core.write;

import io.pgchute.core.result.Step;

/** What the writing of a load tells its user. Any thread may call it. */
public interface Report {
  /** For {@link #spent}: time in which a lock was not to be had. It is a phase, but no stage. */
  String WAIT = "wait";

  /** Adds a line to the result. */
  void note(String line);

  /** A note that the load took a slower path, and why. The metrics count these. */
  default void fallback(String line) {
    note(line);
  }

  /** Shows what the server is doing, now that it has all the rows. */
  void doing(String what);

  /** Shows a step that may take long. */
  default void step(Step step, String detail) {
    doing(detail);
  }

  /** Says that so many more indexes are to be built. */
  default void planBuilds(int count) {}

  /** Shows that the build of an index begins. */
  default void building(String index) {}

  /** Shows that it has ended. */
  default void built(String index) {}

  /** Says that {@code --delete-matching} found no row. */
  default void deletedNothing() {}

  /** Shows what the load is waiting for. */
  void waiting(String what);

  /** Adds the time since {@code startedNanos} to a stage of the profile. */
  void spent(String stage, long startedNanos);

  /** Tells the profile how many lanes write, in a load that could have more than one. */
  default void lanes(int count) {}
}

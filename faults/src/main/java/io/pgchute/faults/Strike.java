package io.pgchute.faults;

/** What is done to a load at its moment. */
enum Strike {
  /** SIGKILL for the direct command, or for the worker that has the coordinator. */
  KILL,
  END_BACKENDS,
  /** One of the load's sessions, so that the others live to find out. */
  END_ONE_BACKEND,
  CRASH_SERVER;

  @Override
  public String toString() {
    return Options.word(this);
  }
}

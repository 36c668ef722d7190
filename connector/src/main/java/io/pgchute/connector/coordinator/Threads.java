package io.pgchute.connector.coordinator;

/** The coordinator's threads. They never keep a worker's JVM from ending. */
final class Threads {
  private Threads() {}

  static Thread daemon(String role, Runnable work) {
    Thread thread = new Thread(work, "pgchute-" + role);
    thread.setDaemon(true);
    return thread;
  }
}

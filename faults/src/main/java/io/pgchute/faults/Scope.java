package io.pgchute.faults;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** What a run must stop at its end, also when that end is Ctrl-C, on another thread. */
final class Scope implements AutoCloseable {
  interface Opener<T> {
    T open() throws IOException;
  }

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private boolean closed;

  /** A close cannot come between the start of something and its being known here. */
  synchronized <T extends AutoCloseable> T open(Opener<T> opener) throws IOException {
    if (closed) {
      throw new SuiteFailure("The run was stopped.");
    }
    T resource = opener.open();
    opened.push(resource);
    return resource;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        System.err.println("fault-suite: while stopping: " + e);
      }
    }
  }
}

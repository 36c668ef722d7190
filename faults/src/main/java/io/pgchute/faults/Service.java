package io.pgchute.faults;

import java.io.IOException;

/** A part of the deployment of which there is one, and which can be killed and started again. */
interface Service {
  /** Sends SIGKILL, and waits until it is gone. */
  void kill() throws IOException, InterruptedException;

  /** Starts it, and may return before it is ready. */
  void launch() throws IOException, InterruptedException;
}

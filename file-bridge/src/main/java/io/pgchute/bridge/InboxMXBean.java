package io.pgchute.bridge;

/** A bridge's {@link BridgeState}, for JMX. */
public interface InboxMXBean {
  /** False while it stands by. */
  boolean isServing();

  /** Why it can take no loads; empty when it can. */
  String getProblem();

  int getWaitingFiles();

  double getOldestWaitingSeconds();

  /** The wrong rules and failed files that hold others back. */
  int getHolds();
}

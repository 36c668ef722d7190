package io.pgchute.bridge;

import java.util.Objects;
import java.util.function.Supplier;

/** Reads a bridge's state whenever JMX asks. */
record InboxGauges(Supplier<BridgeState> state) implements InboxMXBean {
  @Override
  public boolean isServing() {
    return state.get().serving();
  }

  @Override
  public String getProblem() {
    return Objects.requireNonNullElse(state.get().problem(), "");
  }

  @Override
  public int getWaitingFiles() {
    return state.get().waitingFiles();
  }

  @Override
  public double getOldestWaitingSeconds() {
    return state.get().oldestWait().toMillis() / 1000.0;
  }

  @Override
  public int getHolds() {
    return state.get().holds().size();
  }
}

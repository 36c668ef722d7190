package io.pgchute.bridge;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bridge is at, for monitoring.
 *
 * @param serving whether it holds the inbox's lock, and is not standing by
 * @param problem why it can take no loads at all now
 * @param waitingFiles the files in the inbox or in {@code _work} that are to be loaded
 * @param oldestWait how long the oldest of them has been there; zero when there is none
 * @param holds a line for each wrong rule and failed file that holds others back
 */
public record BridgeState(
    boolean serving,
    @Nullable String problem,
    int waitingFiles,
    Duration oldestWait,
    List<String> holds) {

  public BridgeState {
    holds = List.copyOf(holds);
  }

  static BridgeState idle(@Nullable String problem) {
    return new BridgeState(false, problem, 0, Duration.ZERO, List.of());
  }
}

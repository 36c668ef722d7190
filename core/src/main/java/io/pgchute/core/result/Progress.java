package io.pgchute.core.result;

import java.util.Locale;

/**
 * How far a load is within its current phase.
 *
 * @param bytes input bytes that have passed this phase
 * @param totalBytes input bytes in all, or -1 for a pipe
 * @param detail while waiting, what for; otherwise empty
 */
public record Progress(Phase phase, long bytes, long totalBytes, long rows, String detail) {

  /** The phases in order. Only the Kafka route publishes, and waiting can recur at any point. */
  public enum Phase {
    PUBLISHING,
    WAITING,
    WRITING,
    COMMITTING;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Called often, from any thread, so it must return quickly. */
  @FunctionalInterface
  public interface Listener {
    Listener NONE = progress -> {};

    void update(Progress progress);
  }

  public static Progress waiting(String why) {
    return new Progress(Phase.WAITING, 0, -1, 0, why);
  }
}

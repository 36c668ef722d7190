package io.pgchute.core.result;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far a load is within its current phase.
 *
 * @param bytes input bytes that have passed this phase
 * @param totalBytes input bytes in all, or -1 for a pipe
 * @param detail what it waits for or is at work on; may be empty
 * @param step the label of a {@link Step} within the phase, or empty
 * @param percent how far a step is, or the work that a wait interrupts, if that is known
 */
public record Progress(
    Phase phase,
    long bytes,
    long totalBytes,
    long rows,
    String detail,
    String step,
    @Nullable Double percent) {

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

  public Progress(Phase phase, long bytes, long totalBytes, long rows, String detail) {
    this(phase, bytes, totalBytes, rows, detail, "", null);
  }

  /** The step, or else the phase. */
  public String label() {
    return step.isEmpty() ? phase.label() : step;
  }

  /** Whether the bytes tell how far it is. */
  public boolean movesInput() {
    return step.isEmpty() && (phase == Phase.PUBLISHING || phase == Phase.WRITING);
  }

  public static Progress waiting(String why) {
    return new Progress(Phase.WAITING, 0, -1, 0, why);
  }
}

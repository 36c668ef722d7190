package io.pgchute.core.write;

import io.pgchute.core.result.LoadException;
import java.util.Objects;

/**
 * Leaves the transaction, to run the load again in the plainest way: on one lane, with its indexes
 * in place. That is slower, but the server then names the row at fault, and no two of the load's
 * connections can wait for each other.
 */
public final class Rerun extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether a load can be run again. */
  public enum Chance {
    POSSIBLE,
    /** Invariant 3: a pipe is read once, so the load avoids what could need a second run. */
    IMPOSSIBLE,
    /** This is the second run. */
    TAKEN
  }

  private final LoadException failure;

  /**
   * Says why.
   *
   * @param note for the result of the second run
   * @param failure how the load ends if there can be none
   */
  public Rerun(String note, LoadException failure) {
    super(note, failure);
    this.failure = failure;
  }

  public String note() {
    return Objects.requireNonNull(getMessage());
  }

  public LoadException failure() {
    return failure;
  }
}

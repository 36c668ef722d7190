package io.pgchute.topics.simulation;

/** What must hold under every schedule. */
enum Invariant {
  /** A commit holds all of its files' rows, in order, made for the table as it is. */
  WHOLE_OR_NOTHING,
  EXACTLY_ONCE,
  /** Loads into one table commit in the order of their first seals. */
  ORDER_OF_SEALS,
  CANCELLED_NEVER_COMMITS,
  /** A restored or rebuilt database comes to the outcomes that were published. */
  OUTCOME_STANDS,
  /** No crash, repeat or lost batch fails a load. */
  FAILS_ONLY_FOR_CAUSE,
  OFFSET_PASSES_ONLY_SETTLED_WORK,
  /** Once faults stop, every publisher gets its answer and the connector reaches the end. */
  LIVENESS;

  /** Ends a schedule. */
  static final class Violation extends AssertionError {
    private static final long serialVersionUID = 1L;
    final Invariant invariant;

    Violation(Invariant invariant, String what) {
      super(invariant + ": " + what);
      this.invariant = invariant;
    }
  }

  void require(boolean holds, Object subject, String otherwise) {
    if (!holds) {
      throw new Violation(this, subject + " " + otherwise);
    }
  }
}

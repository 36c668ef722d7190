package io.pgchute.faults;

/** How far a load has come when a fault strikes. */
enum Stage {
  /** The first chunks are on the topic. */
  PUBLISHING("while it is published"),
  /** Held at the insert of its ledger row, with the table not yet locked. */
  SEALED("before its first row"),
  /** Held inside COPY, at its file's gate row. */
  COPYING("in the middle of COPY"),
  /** Held inside COMMIT, which succeeds once let go, whatever has become of the client. */
  COMMITTING("inside COMMIT"),
  /** Just let go from COMMIT, with the outcome on its way to the bridge. */
  REPORTING("just after COMMIT");

  private final String phrase;

  Stage(String phrase) {
    this.phrase = phrase;
  }

  /** Whether the load is sure to be there still when the fault strikes. */
  boolean isHeld() {
    return this != PUBLISHING && this != REPORTING;
  }

  String phrase() {
    return phrase;
  }
}

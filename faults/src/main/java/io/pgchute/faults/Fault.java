package io.pgchute.faults;

import java.util.List;

/** The kinds of fault, each with the stages at which it can make a difference. */
enum Fault {
  KILL_BROKER(Stage.values()),
  KILL_COORDINATOR(Stage.values()),
  KILL_OTHER_WORKER(Stage.values()),
  KILL_BRIDGE(Stage.values()),
  KILL_POSTGRES(Stage.values()),
  FREEZE_COORDINATOR(Stage.values()),
  CUT_BEFORE_COMMIT(Stage.COPYING),
  CUT_AFTER_COMMIT(Stage.COPYING),
  ALTER_TABLE(Stage.SEALED),
  DELETE_BATCHES(Stage.SEALED),
  RESET_OFFSETS(Stage.values());

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Stage> stages;

  Fault(Stage... stages) {
    this.stages = List.of(stages);
  }

  List<Stage> stages() {
    return stages;
  }

  /** Whether another fault may strike before the loads have recovered from this one. */
  boolean mayLead() {
    return this != ALTER_TABLE && this != DELETE_BATCHES && this != RESET_OFFSETS;
  }

  /** Whether it can strike in any state of the others. A worker's role is unclear in an outage. */
  boolean mayFollow() {
    return this == KILL_BROKER || this == KILL_BRIDGE || this == KILL_POSTGRES;
  }

  /** Whether clients are left waiting, so that a long one runs into their timeouts. */
  boolean isOutage() {
    return this == KILL_BROKER || this == KILL_POSTGRES || this == FREEZE_COORDINATOR;
  }

  @Override
  public String toString() {
    return Options.word(this);
  }
}

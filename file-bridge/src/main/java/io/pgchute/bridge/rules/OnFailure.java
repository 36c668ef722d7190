package io.pgchute.bridge.rules;

/** What a failed file means for its table's other files. */
public enum OnFailure {
  /** They wait until it has been dropped again and is done, or is removed from {@code _failed}. */
  HOLD,
  CONTINUE
}

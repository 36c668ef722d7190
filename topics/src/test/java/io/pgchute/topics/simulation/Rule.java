package io.pgchute.topics.simulation;

/** The safeguards that a test can take away, each with the invariant that rests on it. */
enum Rule {
  /** Without it, a plain SELECT asks the ledger, and misses a load that is under way. */
  FENCE(Invariant.EXACTLY_ONCE),
  CHECK_THE_SEAL(Invariant.WHOLE_OR_NOTHING),
  CHECK_THE_FINGERPRINT(Invariant.WHOLE_OR_NOTHING),
  SEAL_ONLY_WHAT_WAS_ACKNOWLEDGED(Invariant.FAILS_ONLY_FOR_CAUSE),
  NAME_THE_TABLE(Invariant.ORDER_OF_SEALS),
  READ_TO_THE_END_FIRST(Invariant.CANCELLED_NEVER_COMMITS),
  RECALL_OUTCOMES(Invariant.OUTCOME_STANDS),
  STORE_ONLY_THE_SETTLED_OFFSET(Invariant.OFFSET_PASSES_ONLY_SETTLED_WORK),
  RENEW_ONLY_IN_THE_SAME_DATABASE(Invariant.OFFSET_PASSES_ONLY_SETTLED_WORK),
  LOAD_ONLY_INTO_THE_SAME_DATABASE(Invariant.ORDER_OF_SEALS),
  END_OLDER_EPOCHS(Invariant.LIVENESS),
  END_THE_LAST_TRY(Invariant.LIVENESS);

  final Invariant upholds;

  Rule(Invariant upholds) {
    this.upholds = upholds;
  }
}

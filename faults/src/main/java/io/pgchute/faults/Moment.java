package io.pgchute.faults;

/**
 * The points in a load at which a fault is aimed. A {@link Tripwire} holds the load there, and the
 * moment counts as hit only if the server then shows the state that it stands for.
 */
enum Moment {
  RANDOM_TIME(Wire.NONE, Is.ANY),
  RANDOM_STATEMENT(Wire.NONE, Is.ANY),
  IN_COPY(Wire.before(Tripwire.COPY_DATA, 1), "copying and not committed"),
  IN_REBUILD(Wire.before("^create (unique )?index", 1), "writing and not committed"),
  /** Nothing strikes: the file has one key twice, in rows that go to two lanes. */
  SAME_KEY(Wire.before("pg_blocking_pids", 0), Is.TANGLED),
  SAME_KEY_STRUCK(Wire.before("pg_blocking_pids", 0), Is.TANGLED),
  BEFORE_PREPARES(Wire.before(Is.PREPARE, 0), "prepared = 0 and writing and not committed"),
  BETWEEN_PREPARES(Wire.before(Is.PREPARE, 1), "prepared = 1 and not committed"),
  AFTER_PREPARES(Wire.before(Tripwire.LEDGER_COMMIT, 0), "prepared = 2 and not committed"),
  BEFORE_LANE_COMMITS(Wire.before(Is.COMMIT_LANE, 0), "prepared = 2 and committed"),
  BETWEEN_LANE_COMMITS(Wire.before(Is.COMMIT_LANE, 1), "prepared = 1 and committed"),
  AFTER_LANE_COMMITS(Wire.after(Is.COMMIT_LANE, 1), "prepared = 0 and committed"),
  BEFORE_EXCHANGE(
      Wire.before("^lock table .* in access exclusive mode", 0),
      "writing and not exclusive and not committed"),
  /** The old table or partition is dropped, and the new one has yet to take its names. */
  IN_EXCHANGE(Wire.after("^drop table (?!if exists)", 0), "exclusive and not committed"),
  AFTER_EXCHANGE(Wire.before(Tripwire.LEDGER_COMMIT, 0), "exclusive and not committed"),
  BEFORE_COMMIT(Wire.before(Tripwire.LEDGER_COMMIT, 0), "writing and not committed"),
  /** The server has committed, and its reply has not left. */
  COMMIT_UNHEARD(Wire.after(Tripwire.LEDGER_COMMIT, 0), "committed");

  private static final class Is {
    static final String ANY = "sessions";
    static final String TANGLED = "tangled and not committed";
    static final String PREPARE = "^prepare transaction";
    static final String COMMIT_LANE = "^commit prepared";
  }

  /**
   * Where a load is held.
   *
   * @param statement a regular expression that is searched in each statement
   * @param passed how many that match go through first
   * @param run whether the server runs the statement, and only its reply is held
   */
  record Wire(String statement, int passed, boolean run) {
    static final Wire NONE = before("", Integer.MAX_VALUE);

    static Wire before(String statement, int passed) {
      return new Wire(statement, passed, false);
    }

    static Wire after(String statement, int passed) {
      return new Wire(statement, passed, true);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
  private final Wire wire;

  private final String proof;

  Moment(Wire wire, String proof) {
    this.wire = wire;
    this.proof = proof;
  }

  Wire wire() {
    return wire;
  }

  /** A condition on the columns of {@link Subject#shows}. */
  String proof() {
    return proof;
  }

  boolean repeatsAKey() {
    return this == SAME_KEY || this == SAME_KEY_STRUCK;
  }

  /** Where a recipe has a name of its own for the last moment before COMMIT, that name counts. */
  boolean occursIn(Recipe recipe) {
    return switch (this) {
      case RANDOM_TIME, RANDOM_STATEMENT, IN_COPY, COMMIT_UNHEARD -> true;
      case IN_REBUILD -> recipe.rebuilds();
      // Under swap-partitions, a key's partition has one lane.
      case SAME_KEY, SAME_KEY_STRUCK -> recipe.lanes() > 1 && !recipe.swapsPartitions();
      case BEFORE_PREPARES,
          BETWEEN_PREPARES,
          AFTER_PREPARES,
          BEFORE_LANE_COMMITS,
          BETWEEN_LANE_COMMITS,
          AFTER_LANE_COMMITS ->
          recipe == Recipe.APPEND_LANES;
      case BEFORE_EXCHANGE, IN_EXCHANGE, AFTER_EXCHANGE -> recipe.swaps();
      case BEFORE_COMMIT -> !recipe.swaps() && recipe != Recipe.APPEND_LANES;
    };
  }

  @Override
  public String toString() {
    return Options.word(this);
  }
}

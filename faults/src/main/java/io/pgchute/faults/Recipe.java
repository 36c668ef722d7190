package io.pgchute.faults;

/** The ways to write a load that aimed faults are tried on. */
enum Recipe {
  APPEND("append", 1),
  APPEND_REBUILD("append", 1),
  APPEND_LANES("append", Recipe.LANES),
  REPLACE("replace", 1),
  SWAP("swap", 1),
  SWAP_LANES("swap", Recipe.LANES),
  SWAP_PARTITIONS("swap-partitions", 1),
  SWAP_PARTITIONS_LANES("swap-partitions", Recipe.LANES),
  UPSERT("upsert", 1),
  IGNORE("ignore", 1);

  static final int LANES = 2;

  private final String mode;
  private final int lanes;

  Recipe(String mode, int lanes) {
    this.mode = mode;
    this.lanes = lanes;
  }

  String mode() {
    return mode;
  }

  int lanes() {
    return lanes;
  }

  boolean swaps() {
    return mode.startsWith("swap");
  }

  boolean swapsPartitions() {
    return mode.equals("swap-partitions");
  }

  /** Whether it can build its indexes after the rows. */
  boolean rebuilds() {
    return this == APPEND_REBUILD || this == REPLACE || swaps();
  }

  @Override
  public String toString() {
    return Options.word(this);
  }
}

package io.pgchute.benchmarks;

import java.util.Locale;

/** What a caller can have measured. */
enum Workload {
  LINEITEM,
  FIXED,
  MALFORMED,
  VIOLATIONS,
  FILTER;

  /** As it is written on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

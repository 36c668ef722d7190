package io.pgchute.core.metrics;

/** The loads that have ended since this process started. */
public interface LoadsMXBean {
  long getLoadsCommitted();

  long getLoadsDuplicate();

  long getLoadsFailed();

  long getLoadsCancelled();

  /** The size of the committed loads' input, decompressed. */
  long getBytes();

  long getRowsLoaded();

  long getRowsRejected();

  long getRowsSkipped();

  /** How often a load took a slower path than the one that it was meant to. */
  long getFallbacks();
}

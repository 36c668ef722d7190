package io.pgchute.connector.coordinator;

/** Whether a connector's coordinator is at work, for JMX. */
public interface CoordinatorMXBean {
  /** False during an outage, while it stands by, and once it has failed. */
  boolean isTakingLoads();

  /** The loads that are being tried at this moment. */
  int getLoadsRunning();

  /** How often a try ended with no outcome, so that its load was tried again. */
  long getRetries();
}

package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import java.nio.file.Path;
import java.time.Duration;

/**
 * How a bridge serves its inbox.
 *
 * @param defaults load options for every file; a table here overrides the one from the path
 * @param maxLoads how many tables are loaded side by side
 * @param withProfile whether result files hold the time per stage
 */
public record BridgeSettings(
    Path inbox,
    LoadSpec defaults,
    Readiness ready,
    Duration quietPeriod,
    int maxLoads,
    boolean withProfile) {

  public BridgeSettings {
    if (quietPeriod.isNegative() || quietPeriod.compareTo(Duration.ofDays(365)) > 0) {
      throw new LoadException(ErrorCode.USAGE, "--quiet-period must be between 0s and 365d.");
    }
    if (maxLoads < 1) {
      throw new LoadException(ErrorCode.USAGE, "At least one load at a time must be allowed.");
    }
  }
}

package io.pgchute.bridge;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.bridge.rules.Rule;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Text;
import io.pgchute.core.spec.LoadSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a bridge serves its inbox. A folder's rules outrank {@code defaults}, {@code ready}, {@code
 * quietPeriod} and {@code onFailure}.
 *
 * @param defaults load options for every file; a table here overrides the one from the path
 * @param maxLoads how many tables are loaded side by side
 * @param withProfile whether result files hold the time per stage
 * @param rules a folder that mirrors the inbox and holds all the rules; null to read the inbox's
 * @param keepDone how long files stay in {@code _done}; null for ever
 * @param onFailure null for a hold after an upsert, and none otherwise
 */
public record BridgeSettings(
    Path inbox,
    LoadSpec defaults,
    Readiness ready,
    Duration quietPeriod,
    int maxLoads,
    boolean withProfile,
    @Nullable Path rules,
    @Nullable Duration keepDone,
    @Nullable OnFailure onFailure) {
  public BridgeSettings {
    if (quietPeriod.isNegative() || quietPeriod.compareTo(Rule.LONGEST_QUIET) > 0) {
      throw new LoadException(ErrorCode.USAGE, "--quiet-period must be between 0s and 365d.");
    }
    if (maxLoads < 1) {
      throw new LoadException(ErrorCode.USAGE, "At least one load at a time must be allowed.");
    }
    if (keepDone != null && keepDone.isNegative()) {
      throw new LoadException(ErrorCode.USAGE, "--keep-done must not be negative.");
    }
    if (rules != null) {
      checkApart(rules, inbox);
    }
  }

  /** With the rules that are in the inbox, and nothing pruned. */
  public BridgeSettings(
      Path inbox,
      LoadSpec defaults,
      Readiness ready,
      Duration quietPeriod,
      int maxLoads,
      boolean withProfile) {
    this(inbox, defaults, ready, quietPeriod, maxLoads, withProfile, null, null, null);
  }

  /** How long a rules file must be unchanged, or a failed file gone, before that is believed. */
  long settleMillis() {
    return Math.max(500, Math.min(quietPeriod.toMillis(), 5000));
  }

  private static void checkApart(Path rules, Path inbox) {
    String flag = "--rules " + Text.printable(rules.toString());
    if (!Files.isDirectory(rules)) {
      throw new LoadException(ErrorCode.USAGE, flag + " is not a folder.");
    }
    // As written too: a link inside the inbox could be pointed elsewhere.
    if (overlap(real(rules), real(inbox)) || overlap(plain(rules), plain(inbox))) {
      throw new LoadException(
          ErrorCode.USAGE,
          flag
              + " and the inbox must not lie inside each other, or whoever drops files could write rules.");
    }
  }

  private static boolean overlap(Path a, Path b) {
    return a.startsWith(b) || b.startsWith(a);
  }

  private static Path plain(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException notMadeYet) {
      Path parent = plain(path).getParent();
      return parent == null ? path : real(parent).resolve(plain(path).getFileName());
    }
  }
}

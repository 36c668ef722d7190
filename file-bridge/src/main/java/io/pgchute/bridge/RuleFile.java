package io.pgchute.bridge;

import io.pgchute.bridge.rules.Rules;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.spec.LoadSpec;
import org.jspecify.annotations.Nullable;

/**
 * One folder's rules file through its changes. An editor empties the file, or takes it away, before
 * it writes the new text, so a version counts only once it has lasted. Until then the folder's
 * files keep their places in the queues, and none is taken.
 */
final class RuleFile {
  private static final int GONE_FACTOR = 4;
  private static final int PATIENCE_FACTOR = 6;

  private final RuleSource source;
  private final String folder;
  private final LoadSpec commandLine;
  private final long settle;
  private RuleSource.Version seen;
  private long changedAt;
  private long unsettledSince = Clock.now();
  private long due;
  private boolean everSettled;
  private @Nullable Rules rules;
  private @Nullable Problem problem;

  /** Takes up a file that has been as it is for {@code age} milliseconds. */
  RuleFile(
      RuleSource source,
      String folder,
      RuleSource.Version seen,
      long age,
      BridgeSettings settings) {
    this.source = source;
    this.folder = folder;
    this.commandLine = settings.defaults();
    this.settle = settings.settleMillis();
    this.seen = seen;
    this.changedAt = Clock.now() - age;
    this.due = believedAt();
    if (due > Clock.now()) {
      preview();
    }
  }

  String folder() {
    return folder;
  }

  /** What sorts the folder's files. They hold for loading only if it {@link #isSettled()}. */
  @Nullable Rules rules() {
    return rules;
  }

  @Nullable Problem problem() {
    return problem;
  }

  boolean isSettled() {
    return due == Clock.NEVER;
  }

  boolean isGone() {
    return isSettled() && seen.isAbsent();
  }

  /** When {@link #settle} is worth calling, on the {@link Clock}. */
  long due() {
    return due;
  }

  /** Costs a look at the file's attributes. Returns whether they have changed. */
  boolean look() {
    RuleSource.Version now = source.version(folder);
    if (now.equals(seen)) {
      return false;
    }
    seen = now;
    changedAt = Clock.now();
    if (isSettled()) {
      unsettledSince = changedAt;
    }
    due = Math.min(due, believedAt());
    if (!everSettled) {
      preview();
    }
    return true;
  }

  /** Reads the file if it has lasted. Returns whether the folder's files must be sorted again. */
  boolean settle(boolean beingWritten) {
    if (!beingWritten && Clock.now() >= believedAt() && accept()) {
      return true;
    }
    due = beingWritten ? Clock.now() + settle : believedAt();
    if (problem != null
        || seen.isAbsent()
        || Clock.now() < unsettledSince + settle * PATIENCE_FACTOR) {
      return false;
    }
    rules = null;
    problem = placed(Problem.of(ErrorCode.BAD_INPUT, "It is still being written."));
    return true;
  }

  private boolean accept() {
    Rules read = null;
    Problem wrong = null;
    try {
      read = seen.isAbsent() ? null : read();
    } catch (LoadException e) {
      wrong = placed(e.problem());
    }
    if (look()) {
      return false;
    }
    rules = read;
    problem = wrong;
    everSettled = true;
    due = Clock.NEVER;
    if (wrong != null && wrong.code() == ErrorCode.BAD_INPUT) {
      // The fault may be the disk's, and pass with no change to the file.
      due = Clock.now() + settle * PATIENCE_FACTOR;
    }
    return true;
  }

  // Files of a new folder must take their places before another folder's overtake them.
  private void preview() {
    try {
      rules = seen.isAbsent() || problem != null ? rules : read();
    } catch (LoadException notWholeYet) {
      rules = null;
    }
  }

  private Rules read() {
    return Rules.parse(source.read(folder, seen), commandLine);
  }

  private long believedAt() {
    return changedAt + settle * (seen.isAbsent() ? GONE_FACTOR : 1);
  }

  private Problem placed(Problem why) {
    return why.inFile(source.shown(folder));
  }
}

package io.pgchute.core.write.lane;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks, among the failures of several lanes, the one that the load reports. */
final class Failures {
  private final List<String> files;
  private @Nullable RuntimeException chosen;

  Failures(List<String> files) {
    this.files = files;
  }

  /**
   * Returns whether it is final, so that the other lanes may be stopped. After a refused row they
   * go on, since one of them may hold an earlier one (invariant 6).
   */
  synchronized boolean add(RuntimeException failure) {
    if (chosen == null || (isRefusal(chosen) && comesFirst(failure, (LoadException) chosen))) {
      chosen = failure;
    } else if (isRefusal(chosen) && !isRefusal(failure)) {
      return true;
    }
    return !isRefusal(chosen);
  }

  synchronized boolean any() {
    return chosen != null;
  }

  synchronized void check() {
    if (chosen != null) {
      throw chosen;
    }
  }

  private boolean comesFirst(RuntimeException failure, LoadException refusal) {
    if (!isRefusal(failure)) {
      return false;
    }
    Problem one = ((LoadException) failure).problem();
    Problem other = refusal.problem();
    Long line = one.line();
    Long otherLine = other.line();
    if (line == null || otherLine == null) {
      return line != null;
    }
    int order =
        files.indexOf(String.valueOf(one.file())) - files.indexOf(String.valueOf(other.file()));
    return order < 0 || (order == 0 && line < otherLine);
  }

  private static boolean isRefusal(RuntimeException failure) {
    return failure instanceof LoadException known && known.code() == ErrorCode.BAD_ROW;
  }
}

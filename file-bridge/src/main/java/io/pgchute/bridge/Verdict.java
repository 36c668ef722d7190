package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.util.Locale;

/**
 * What an outcome means for the file. Invariant 7, every record is accounted for: a file is done
 * only when each is in the table or among its rejects.
 */
final class Verdict {
  private Verdict() {}

  static boolean isLoaded(LoadResult result) {
    return result.state() == LoadState.COMMITTED || result.state() == LoadState.DUPLICATE;
  }

  static boolean isDone(LoadResult result) {
    return isLoaded(result) && result.error() == null;
  }

  /** The outcome, with an error that says that it speaks for an earlier version of the file. */
  static LoadResult loadedBeforeChange(LoadResult outcome, String file, long sizeNow) {
    String loaded =
        outcome.state() == LoadState.COMMITTED
            ? String.format(
                Locale.ROOT,
                "%d rows from %d bytes of input were committed",
                outcome.rows().loaded(),
                outcome.bytes())
            : "The table already had the " + outcome.bytes() + " bytes of input that were read";
    String message =
        loaded
            + ", but the file changed afterwards and now takes "
            + sizeNow
            + " bytes on disk. The change is not in the table, and dropping the whole file again"
            + " could repeat the rows that are.";
    return new LoadResult(
        outcome.loadId(),
        outcome.state(),
        outcome.table(),
        outcome.files(),
        outcome.rows(),
        outcome.bytes(),
        outcome.seconds(),
        outcome.notes(),
        Problem.of(ErrorCode.INPUT_CHANGED, message).inFile(file),
        outcome.profile());
  }
}

package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whether an outcome speaks for the file as it is now. Invariant 7, every record is accounted for:
 * a file is done only when all of it is in the table.
 */
record Verdict(LoadResult result, boolean done) {
  static Verdict of(LoadResult outcome, List<Stamp> tries, ClaimedSource file) {
    boolean onlyVersion = tries.stream().allMatch(file.stamp()::equals);
    if (!isLoaded(outcome)) {
      return new Verdict(onlyVersion ? outcome : failedBeforeChange(outcome), false);
    }
    return onlyVersion || isTheVersionLoaded(outcome, tries, file)
        ? new Verdict(outcome, true)
        : new Verdict(loadedBeforeChange(outcome, file), false);
  }

  static boolean isLoaded(LoadResult result) {
    return result.state() == LoadState.COMMITTED || result.state() == LoadState.DUPLICATE;
  }

  // Any of the tries may have committed, and only the size tells them apart. A file that has grown
  // with each try is the one case in which equal sizes are good evidence of equal contents.
  private static boolean isTheVersionLoaded(
      LoadResult outcome, List<Stamp> tries, ClaimedSource file) {
    Stamp now = file.stamp();
    try {
      return tries.contains(now)
          && tries.stream().allMatch(tried -> tried.equals(now) || tried.size() < now.size())
          && decompressedSize(file) == outcome.bytes();
    } catch (IOException e) {
      return false;
    }
  }

  private static long decompressedSize(ClaimedSource file) throws IOException {
    return file.stamp().size();
  }

  private static LoadResult loadedBeforeChange(LoadResult outcome, ClaimedSource file) {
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
            + file.stamp().size()
            + " bytes on disk. The change may not be in the table, and dropping the whole file"
            + " again would repeat the rows that are.";
    return amended(
        outcome, outcome.notes(), Problem.of(ErrorCode.INPUT_CHANGED, message).inFile(file.name()));
  }

  private static LoadResult failedBeforeChange(LoadResult outcome) {
    List<String> notes = new ArrayList<>(outcome.notes());
    notes.add("The file changed after its load began, so it may load if it is dropped again.");
    return amended(outcome, notes, outcome.error());
  }

  private static LoadResult amended(LoadResult of, List<String> notes, @Nullable Problem error) {
    return new LoadResult(
        of.loadId(),
        of.state(),
        of.table(),
        of.files(),
        of.rows(),
        of.bytes(),
        of.seconds(),
        notes,
        error,
        of.profile());
  }
}

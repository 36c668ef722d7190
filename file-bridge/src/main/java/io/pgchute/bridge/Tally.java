package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a single pass has to show, and the tables that it has left for the next one. For a service,
 * which leaves nothing and would only hoard results, it does nothing.
 */
final class Tally {
  private final boolean once;
  private final BridgeListener listener;
  private final List<LoadResult> results = new ArrayList<>();
  // Later files must not overtake the one that is left behind.
  private final Set<String> left = new HashSet<>();

  Tally(boolean once, BridgeListener listener) {
    this.once = once;
    this.listener = listener;
  }

  void add(LoadResult result) {
    if (once) {
      results.add(result);
    }
  }

  /** Leaves a table, with a result that says why. */
  void leave(String table, LoadResult why) {
    if (once) {
      results.add(why);
      left.add(table);
    }
  }

  /** Whether it gives up waiting for the file, which it then says. */
  boolean leaves(Waiting waiting) {
    WatchedFile file = waiting.file();
    boolean leaves = once && file.isHopeless();
    if (leaves) {
      left.add(waiting.table());
      listener.notice(
          Text.printable(
              file.place() + ": Left with its table's later files, because " + file.why() + "."));
    }
    return leaves;
  }

  void cannotTake(Waiting file, String why) {
    Problem problem = Problem.of(ErrorCode.BAD_INPUT, why).inFile(file.place().shownName());
    leave(
        file.table(),
        failure(UUID.randomUUID(), file.original().table(file.terms().spec()), problem));
  }

  boolean hasLeft(String table) {
    return left.contains(table);
  }

  /** The results, then one for each wrong rule and each earlier failure that held files back. */
  List<LoadResult> close(RuleBook rules, Holds holds, Queues queues) {
    Stream.concat(Stream.ofNullable(rules.rootProblem()), rules.problems().stream())
        .forEach(problem -> add(failure(UUID.randomUUID(), "", problem)));
    Set<UUID> told = results.stream().map(LoadResult::loadId).collect(Collectors.toSet());
    for (String table : new TreeSet<>(queues.tables())) {
      holds
          .on(table)
          .filter(hold -> !told.contains(hold.loadId()))
          .ifPresent(hold -> held(hold, queues.of(table).size()));
    }
    return List.copyOf(results);
  }

  private void held(Hold hold, int files) {
    String why =
        "It failed in an earlier run, and holds back "
            + files
            + (files == 1 ? " file." : " files.");
    add(
        failure(
            hold.loadId(),
            hold.table(),
            Problem.of(ErrorCode.BAD_INPUT, why).inFile(hold.place().shownName())));
  }

  private static LoadResult failure(UUID id, String table, Problem why) {
    return LoadResult.without(
        id, LoadState.FAILED, table, Stream.ofNullable(why.file()).toList(), why);
  }
}

package io.pgchute.bridge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the files that may be claimed now: each the first of its table, and ready. */
final class Picker {
  private static final int SPARE_CANDIDATES = 16;
  private static final long FRESH_MILLIS = 200;

  private final Path inbox;
  private final Arrivals arrivals;
  private final RuleBook rules;
  private final Holds holds;
  private final Queues queues;
  private final Tally tally;

  Picker(Path inbox, Arrivals arrivals, RuleBook rules, Holds holds, Queues queues, Tally tally) {
    this.inbox = inbox;
    this.arrivals = arrivals;
    this.rules = rules;
    this.holds = holds;
    this.queues = queues;
    this.tally = tally;
  }

  /**
   * Files for that many slots and some more, since one search for writers serves them all. Their
   * tables keep their turns, and every other table that was looked at is put off.
   */
  List<Waiting> candidates(int slots, Predicate<String> isBusy) {
    List<Waiting> ready = new ArrayList<>();
    long now = Clock.now();
    Queues.Turn turn = queues.next(null, now);
    while (turn != null && ready.size() - SPARE_CANDIDATES < slots && !rules.hasChanged()) {
      String table = turn.table();
      Optional<Waiting> first =
          isBusy.test(table) || tally.hasLeft(table) ? Optional.empty() : first(table);
      if (first.isEmpty()) {
        queues.rest(table);
      } else if (first.get().file().due() > now) {
        queues.putOff(table, first.get().file().due());
      } else if (isReady(first.get())) {
        ready.add(first.get());
      }
      turn = queues.next(turn, now);
    }
    return ready;
  }

  /** Those that no program is seen to have open for writing. The others are put off. */
  List<Waiting> unwritten(List<Waiting> files, OpenWriters writers) {
    // Whoever wrote a file had it open by its last change. One who opens it later is found when it
    // changes, or by the search that follows each claim.
    long changed = files.stream().mapToLong(file -> file.file().changedAt()).max().orElse(0);
    Set<Path> open =
        writers.among(
            files.stream()
                .filter(file -> file.terms().ready() != Readiness.RENAME)
                .map(file -> file.file().path())
                .toList(),
            Math.max(changed, Clock.now() - FRESH_MILLIS));
    List<Waiting> closed = new ArrayList<>();
    for (Waiting file : files) {
      if (open.contains(file.file().path())) {
        file.file().waitForWriter();
        putOff(file);
      } else {
        closed.add(file);
      }
    }
    return closed;
  }

  /** Looks at the file and at its rules again. One that is not ready is put off. */
  boolean isReady(Waiting waiting) {
    WatchedFile file = waiting.file();
    try {
      if (!arrivals.refresh(file)) {
        return false;
      }
    } catch (IOException e) {
      cannotTake(waiting, e);
      return false;
    }
    boolean ready =
        switch (waiting.terms().ready()) {
          case QUIET -> file.isQuiet();
          case MARKER ->
              file.isMarked(
                  Files.isRegularFile(file.place().markerIn(inbox), LinkOption.NOFOLLOW_LINKS));
          case RENAME -> true;
        };
    if (!ready) {
      putOff(waiting);
    }
    return ready && areRulesCurrent(waiting);
  }

  void cannotTake(Waiting file, IOException e) {
    tally.cannotTake(file, file.file().waitAfter(e));
    queues.putOff(file.table(), file.file().due());
  }

  // They are looked at after the file, so that rules written before it are never missed.
  private boolean areRulesCurrent(Waiting file) {
    rules.look(file.place().folder());
    if (file.place().folder().isEmpty()) {
      rules.look(file.original().tableFolder());
    }
    if (!rules.isSettled(file.place().folder())) {
      // Once they have settled, every file is sorted again, which wakes its queue.
      queues.rest(file.table());
      return false;
    }
    return !rules.hasChanged();
  }

  /** Under a hold, only the failed file may go, when it has been dropped again. */
  private Optional<Waiting> first(String table) {
    Map<Place, Waiting> queue = queues.of(table);
    Optional<Hold> hold = holds.on(table);
    return hold.isEmpty()
        ? queue.values().stream().findFirst()
        : Optional.ofNullable(
            queue.getOrDefault(hold.get().place(), queue.get(hold.get().movedBack())));
  }

  private void putOff(Waiting file) {
    if (tally.leaves(file)) {
      queues.rest(file.table());
    } else {
      queues.putOff(file.table(), file.file().due());
    }
  }
}

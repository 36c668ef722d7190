package io.pgchute.bridge;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that comes before a claim: the inbox's files, their rules and their holds, kept up to date.
 */
final class Intake implements AutoCloseable {
  private static final long SCAN_MILLIS = 1000;
  private static final long LONGEST_SCAN_MILLIS = 10_000;
  // A large backlog is scanned less often, so that scans take at most this fraction of the time.
  private static final long SCAN_SHARE = 100;

  private final Queues queues = new Queues();
  private final Tally tally;
  private final RuleBook rules;
  private final Holds holds;
  private final Backlog backlog;
  private final Arrivals arrivals;
  private final Picker picker;
  private final @Nullable FolderEvents events;
  private long nextScan;
  private @Nullable Sorter linesAsOf;
  private List<String> failureLines = List.of();

  private List<String> allLines = List.of();

  /** With no {@code mailbox} for news of the inbox, it serves a single pass, and scans once. */
  Intake(
      BridgeSettings settings,
      Disk disk,
      BridgeListener listener,
      Tally tally,
      @Nullable Workers mailbox) {
    this.tally = tally;
    // A single pass tells of wrong rules in its results.
    this.rules = new RuleBook(settings, mailbox == null ? line -> {} : listener::notice);
    this.holds = new Holds(settings, disk, listener, queues::wake);
    this.backlog = new Backlog(settings, listener, rules, holds, queues);
    this.events =
        mailbox == null
            ? null
            : new FolderEvents(
                entry -> mailbox.post(() -> created(entry)),
                () -> mailbox.post(() -> nextScan = 0));
    this.arrivals =
        new Arrivals(
            settings, listener, rules, backlog, events == null ? folder -> {} : events::watch);
    this.picker = new Picker(settings.inbox(), arrivals, rules, holds, queues, tally);
  }

  /** Takes up a hold that an earlier bridge has stored. */
  void restore(Hold hold) {
    holds.add(hold, new Sorting.Undecided());
  }

  /** Does what is due, of scanning, reading rules, sorting files and ending holds. */
  void update(Jobs jobs) {
    long start = Clock.now();
    boolean scans = start >= nextScan;
    if (scans) {
      arrivals.scan();
      long pause =
          Math.max(SCAN_MILLIS, Math.min((Clock.now() - start) * SCAN_SHARE, LONGEST_SCAN_MILLIS));
      nextScan = events == null ? Clock.NEVER : Clock.now() + pause;
    }
    backlog.update();
    if (scans || Clock.now() >= holds.due()) {
      Set<Place> claimed =
          jobs.all().stream().map(job -> job.record().place()).collect(Collectors.toSet());
      holds.review(place -> claimed.contains(place) || rules.isSettling(place.folder()));
    }
  }

  /** When {@link #update} is next needed, on the {@link Clock}. */
  long due() {
    return Math.min(nextScan, Math.min(rules.due(), holds.due()));
  }

  /** When the picker may next find a file, on the {@link Clock}. */
  long nextTurn() {
    return queues.due();
  }

  /** Whether no file can become ready unless someone acts. */
  boolean isAtRest() {
    return queues.due() == Clock.NEVER && holds.due() == Clock.NEVER && !rules.isSettling();
  }

  Picker picker() {
    return picker;
  }

  void claimed(Waiting file) {
    backlog.remove(file.place());
  }

  void filed(ClaimRecord claim) {
    holds.filed(claim, backlog.sorter());
  }

  void wake(String table) {
    queues.wake(table);
  }

  List<LoadResult> results() {
    return tally.close(rules, holds, queues);
  }

  int waitingFiles() {
    return backlog.size();
  }

  Optional<Instant> oldest() {
    return backlog.oldest();
  }

  /** Why no file at all can be taken. */
  @Nullable String problem() {
    Problem unreadable = rules.rootProblem();
    return unreadable == null ? arrivals.problem() : unreadable.describe();
  }

  /** A line for each wrong rule and each hold. It is put together only after a change. */
  List<String> holds() {
    List<String> failures = holds.lines();
    if (!backlog.sorter().equals(linesAsOf) || !failures.equals(failureLines)) {
      linesAsOf = backlog.sorter();
      failureLines = failures;
      Stream<String> wrong =
          rules.problems().stream().map(problem -> Text.printable(problem.describe()));
      allLines = List.copyOf(Stream.concat(wrong, failures.stream()).toList());
    }
    return allLines;
  }

  private void created(Path entry) {
    arrivals.created(entry);
  }

  @Override
  public void close() throws IOException {
    if (events != null) {
      events.close();
    }
  }
}

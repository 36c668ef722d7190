package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.Option;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Brings one claim to its end, a turn at a time, so that a claim that waits holds no thread.
 * Invariant 2, the ledger is the truth: every try uses the claim's id, and the route says what
 * became of it.
 */
final class Job {
  /** What all jobs share. */
  record Context(Route route, Archive archive, BridgeListener listener, Duration quietPeriod) {}

  private final Context context;
  private final Claim claim;
  private final UUID id;
  private final Place place;
  private final Notices notices;
  private final Backoff backoff = new Backoff();
  // The versions that the route may have seen. A new claim's record lists its first in advance.
  private final List<Stamp> tried;
  private @Nullable Stamp readyAs;
  private @Nullable WatchedFile watched;
  private @Nullable LoadResult outcome;
  private Progress.@Nullable Listener progress;
  private long due;

  Job(Context context, Claim claim, boolean recovered) {
    this.context = context;
    this.claim = claim;
    this.id = claim.record().loadId();
    this.place = claim.record().place();
    this.notices = new Notices(context.listener());
    List<Stamp> tries = claim.record().tries();
    this.tried = new ArrayList<>(recovered ? tries : List.of());
    this.readyAs = tries.isEmpty() ? null : tries.get(tries.size() - 1);
  }

  String queueKey() {
    return place.queueKey(claim.record().spec());
  }

  /** When it wants its next turn, on the {@link Clock}. */
  long due() {
    return due;
  }

  boolean needsRoute() {
    return outcome == null && readyAs != null;
  }

  Step turn() throws InterruptedException {
    try {
      Optional<BasicFileAttributes> found = claim.look();
      if (found.isEmpty()) {
        return endWithoutFile();
      }
      if (!found.get().isRegularFile()) {
        claim.putBack();
        notices.once(place + ": Not loaded: it was replaced by something that is not a file.");
        return new Step.Dropped();
      }
      if (outcome != null) {
        return file(outcome);
      }
      Stamp stamp = Stamp.of(found.get());
      return stamp.equals(readyAs) ? load(stamp) : settle(found.get());
    } catch (IOException e) {
      return stalled(ErrorCode.BAD_INPUT, "It cannot be moved on: " + Disk.explain(e) + ".");
    } catch (LoadException e) {
      if (e.code().isOutage() || e.code() == ErrorCode.NO_LEDGER) {
        due = backoff.next();
        return new Step.Outage(e);
      }
      return stalled(e.code(), e.problem().message());
    } catch (RuntimeException e) {
      return stalled(ErrorCode.INTERNAL, "Internal error: " + e + ".");
    }
  }

  // A file that changed after it was declared complete gets the quiet test, whatever --ready says.
  private Step settle(BasicFileAttributes found) {
    readyAs = null;
    WatchedFile file = watch(found);
    notices.once(place + ": It changed after it was taken, and is loaded once it is quiet.");
    if (!file.isQuiet() || isBeingWritten(file)) {
      return waitFor(file);
    }
    readyAs = file.stamp();
    return new Step.Again();
  }

  private Step load(Stamp stamp) throws IOException, InterruptedException {
    List<Stamp> earlier = List.copyOf(tried);
    if (!tried.contains(stamp)) {
      tried.add(stamp);
    }
    saveTries();
    LoadResult result;
    try {
      result = send(stamp);
    } catch (LoadException e) {
      if (e.code() == ErrorCode.INPUT_CHANGED) {
        return retryWhenQuiet(earlier);
      }
      if (e.code() != ErrorCode.USAGE && e.code() != ErrorCode.BAD_INPUT) {
        throw e;
      }
      result = refused(e.problem(), !earlier.isEmpty());
    }
    if (result.state() == LoadState.PENDING) {
      String why = result.error() == null ? "" : " " + result.error().message();
      notices.once("pending", place + ": The outcome of load " + id + " is not known yet." + why);
      due = backoff.next();
      return new Step.Stalled(result);
    }
    outcome = result;
    watched = null;
    backoff.reset();
    return file(result);
  }

  private LoadResult send(Stamp stamp) throws InterruptedException {
    if (progress == null) {
      progress = context.listener().started(id, place.name(), table());
    }
    if (claim.record().spec().find(Option.TABLE).isEmpty()) {
      throw new LoadException(
          ErrorCode.USAGE, "Its name gives no table. Put it in a folder named after the table.");
    }
    Load load = new Load(id, claim.record().spec(), List.of(source(stamp)));
    return context.route().load(load, progress);
  }

  private Step retryWhenQuiet(List<Stamp> earlier) throws IOException {
    // This try was never sealed, so it cannot be the one that commits.
    tried.retainAll(earlier);
    readyAs = null;
    if (watched != null) {
      watched.restartQuiet();
    }
    due = backoff.next();
    saveTries();
    return new Step.Again();
  }

  // A refusal leaves the id undecided, so an earlier try may have committed, or may yet.
  private LoadResult refused(Problem why, boolean triedBefore) throws InterruptedException {
    if (triedBefore) {
      LoadResult decided = context.route().cancel(id);
      if (decided.state() != LoadState.CANCELLED) {
        return decided;
      }
    }
    return without(LoadState.FAILED, why);
  }

  private Step file(LoadResult result) throws IOException {
    Optional<BasicFileAttributes> found = claim.look();
    if (found.isEmpty()) {
      return endWithoutFile();
    }
    // Writers are looked for first: one that writes and closes in between still shows as a change.
    boolean open = Verdict.isLoaded(result) && !OpenWriters.among(List.of(claim.data())).isEmpty();
    BasicFileAttributes now = claim.look().orElse(found.get());
    Verdict verdict = Verdict.of(result, tried, source(Stamp.of(now)));
    if (verdict.done() && open) {
      WatchedFile file = watch(now);
      file.waitForWriter();
      return waitFor(file);
    }
    return filed(verdict.result(), context.archive().file(claim, verdict.result(), verdict.done()));
  }

  private Step endWithoutFile() throws IOException {
    if (claim.hasOnlyItsResult()) {
      LoadResult stored = Archive.storedResult(claim);
      return filed(stored, context.archive().fileResult(claim));
    }
    claim.remove();
    String state = outcome == null ? "may or may not have committed" : outcome.state().label();
    notices.once(
        place + ": It was removed from " + Names.WORK + ". Load " + id + ": " + state + ".");
    return new Step.Dropped();
  }

  private Step filed(LoadResult result, Path movedTo) {
    try {
      claim.remove();
    } catch (IOException e) {
      notices.once(place + ": Its finished claim cannot be removed: " + Disk.explain(e) + ".");
    }
    return new Step.Filed(result, movedTo);
  }

  private void saveTries() throws IOException {
    if (!tried.equals(claim.record().tries())) {
      claim.save(claim.record().withTries(tried));
    }
  }

  private WatchedFile watch(BasicFileAttributes found) {
    if (watched == null) {
      watched = new WatchedFile(place, claim.data(), found, context.quietPeriod(), notices);
    }
    watched.observe(found);
    return watched;
  }

  private static boolean isBeingWritten(WatchedFile file) {
    boolean open = !OpenWriters.among(List.of(file.path())).isEmpty();
    if (open) {
      file.waitForWriter();
    }
    return open;
  }

  private Step waitFor(WatchedFile file) {
    due = file.due();
    String why = "It stays in " + Names.WORK + ", because " + file.why() + ".";
    return file.isHopeless()
        ? new Step.Stalled(without(LoadState.PENDING, Problem.of(ErrorCode.INPUT_CHANGED, why)))
        : new Step.Again();
  }

  private Step stalled(ErrorCode code, String why) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String state = outcome == null ? "" : " Its load is " + outcome.state().label() + ".";
    String message = why + state + " It stays in " + Names.WORK + " and will be tried again.";
    notices.once(place + ": " + message);
    due = backoff.next();
    return new Step.Stalled(without(LoadState.PENDING, Problem.of(code, message)));
  }

  private LoadResult without(LoadState state, Problem why) {
    return LoadResult.without(id, state, table(), List.of(place.name()), why.inFile(place.name()));
  }

  private ClaimedSource source(Stamp stamp) {
    return new ClaimedSource(claim.data(), place.name(), stamp);
  }

  private String table() {
    return claim.record().spec().find(Option.TABLE).orElseGet(place::table);
  }
}

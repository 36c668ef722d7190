package io.pgchute.bridge;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.route.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Brings one claim to its end, a turn at a time, so that a claim that waits holds no thread. A load
 * id stands for one version of the file, so its outcome always says which version is in the table.
 */
final class Job {
  /** What all jobs share. */
  record Context(
      Route route,
      Archive archive,
      BridgeListener listener,
      Duration quietPeriod,
      OpenWriters writers) {}

  private final Context context;
  private final Claim claim;
  private final Place place;
  private final String queueKey;
  private final Instant arrived;
  private final Notices notices;
  private final Backoff backoff = new Backoff();
  private Tries tries;
  private @Nullable WatchedFile watched;
  private @Nullable LoadResult outcome;
  private long due;
  private long turnBegan;

  Job(Context context, Claim claim, boolean recovered) {
    this.context = context;
    this.claim = claim;
    this.place = claim.record().place();
    this.queueKey = place.queueKey(claim.record().spec());
    this.arrived = Objects.requireNonNullElseGet(claim.record().handling().arrived(), Instant::now);
    this.notices = new Notices(context.listener());
    this.tries = newTries(recovered && claim.record().stamp() != null);
  }

  String queueKey() {
    return queueKey;
  }

  ClaimRecord record() {
    return claim.record();
  }

  Instant arrived() {
    return arrived;
  }

  /** Whether the file may be in the archive already, without its result. */
  boolean hasLeftItsClaim() {
    return claim.record().destination() != null;
  }

  /** When it wants its next turn, on the {@link Clock}. */
  long due() {
    return due;
  }

  boolean needsRoute() {
    return outcome == null && claim.record().stamp() != null;
  }

  Step turn() throws InterruptedException {
    try {
      claim.takeMarkedFile();
      turnBegan = Clock.now();
      Optional<BasicFileAttributes> found = claim.look();
      if (found.isEmpty()) {
        return endWithoutFile();
      }
      if (!found.get().isRegularFile()) {
        claim.putBack();
        notices.once(place + ": Not loaded: it was replaced by something that is not a file.");
        return new Step.Dropped();
      }
      return outcome == null ? advance(found.get()) : file(outcome);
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

  private Step advance(BasicFileAttributes found) throws IOException, InterruptedException {
    Stamp claimed = claim.record().stamp();
    if (claimed == null) {
      return settle(found);
    }
    if (claimed.equals(Stamp.of(found))) {
      Optional<LoadResult> result = tries.load(claimed);
      if (result.isPresent()) {
        return decided(result.get());
      }
    }
    Optional<LoadResult> earlier = tries.withdraw();
    if (earlier.isEmpty()) {
      return startOver(claim.record().loadId());
    }
    return earlier.get().state() == LoadState.CANCELLED
        ? startOver(UUID.randomUUID())
        : decided(earlier.get());
  }

  /** Only for an id that has not committed and never will, or that has had no sealed try. */
  private Step startOver(UUID id) throws IOException {
    boolean isNew = !id.equals(claim.record().loadId());
    claim.save(claim.record().withLoad(id, null));
    if (isNew) {
      tries = newTries(false);
    }
    outcome = null;
    watched = null;
    due = backoff.next();
    return new Step.Again();
  }

  // A file that changed after it was declared complete gets the quiet test, whatever --ready says.
  private Step settle(BasicFileAttributes found) throws IOException {
    WatchedFile file = watch(found);
    notices.once(place + ": It changed after it was taken, and is loaded once it is quiet.");
    if (!file.isQuiet()) {
      return waitFor(file);
    }
    if (isBeingWritten()) {
      return waitForWriter(found);
    }
    claim.save(claim.record().withLoad(claim.record().loadId(), file.stamp()));
    watched = null;
    return new Step.Again();
  }

  private Step decided(LoadResult result) throws IOException, InterruptedException {
    if (result.state() == LoadState.PENDING) {
      String why = result.error() == null ? "" : " " + result.error().message();
      notices.once(
          "pending",
          place + ": The outcome of load " + result.loadId() + " is not known yet." + why);
      due = backoff.next();
      return new Step.Stalled(result);
    }
    outcome = result;
    return file(result);
  }

  private Step file(LoadResult result) throws IOException, InterruptedException {
    boolean loaded = Verdict.isLoaded(result);
    // Writers are looked for first: one that writes and closes in between still shows as a change.
    boolean open = loaded && isBeingWritten();
    Optional<BasicFileAttributes> found = claim.look();
    if (found.isEmpty()) {
      return endWithoutFile();
    }
    Stamp now = Stamp.of(found.get());
    boolean changed = !now.equals(claim.record().stamp());
    if (changed && result.state() == LoadState.FAILED) {
      // The fault may be only that the file was not complete.
      return startOver(UUID.randomUUID());
    }
    if (open && !changed) {
      return waitForWriter(found.get());
    }
    LoadResult verdict =
        loaded && changed
            ? Verdict.loadedBeforeChange(result, place.shownName(), now.size())
            : result;
    return filed(verdict, context.archive().file(claim, verdict, context.route()));
  }

  private Step endWithoutFile() throws IOException {
    if (claim.hasOnlyItsResult()) {
      LoadResult stored = Archive.storedResult(claim);
      return filed(stored, context.archive().fileResult(claim));
    }
    claim.remove();
    String state = outcome == null ? "may or may not have committed" : outcome.state().label();
    String load = "Load " + claim.record().loadId() + ": " + state + ".";
    notices.once(place + ": It was removed from " + Names.WORK + ". " + load);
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

  private Tries newTries(boolean triedBefore) {
    return new Tries(context.route(), context.listener(), claim, triedBefore);
  }

  private WatchedFile watch(BasicFileAttributes found) {
    if (watched == null) {
      watched = new WatchedFile(place, claim.data(), found, context.quietPeriod(), notices);
    }
    watched.observe(found);
    return watched;
  }

  private boolean isBeingWritten() {
    // Nobody opens a claimed file, so whoever writes to it had it open when this turn began.
    return !context.writers().among(List.of(claim.data()), turnBegan).isEmpty();
  }

  private Step waitForWriter(BasicFileAttributes found) {
    WatchedFile file = watch(found);
    file.waitForWriter();
    return waitFor(file);
  }

  private Step waitFor(WatchedFile file) {
    due = file.due();
    return file.isHopeless()
        ? pending(ErrorCode.INPUT_CHANGED, stays() + ", because " + file.why() + ".")
        : new Step.Again();
  }

  private Step stalled(ErrorCode code, String why) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    String message = why + " " + stays() + " and will be tried again.";
    notices.once(place + ": " + message);
    due = backoff.next();
    return pending(code, message);
  }

  private String stays() {
    String state = outcome == null ? "" : "Its load is " + outcome.state().label() + ". ";
    return state + "It stays in " + Names.WORK;
  }

  private Step pending(ErrorCode code, String message) {
    return new Step.Stalled(tries.without(LoadState.PENDING, Problem.of(code, message)));
  }
}

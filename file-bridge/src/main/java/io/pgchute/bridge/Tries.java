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
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The tries at one load id. Invariant 2, the ledger is the truth: once a try may have been sealed,
 * only the route can say what became of the id.
 */
final class Tries {
  private final Route route;
  private final BridgeListener listener;
  private final Claim claim;
  private final UUID id;
  private final String file;
  private boolean maybeSealed;
  private Progress.@Nullable Listener progress;

  Tries(Route route, BridgeListener listener, Claim claim, boolean triedBefore) {
    this.route = route;
    this.listener = listener;
    this.claim = claim;
    this.id = claim.record().loadId();
    this.file = claim.record().place().shownName();
    this.maybeSealed = triedBefore;
  }

  /** Loads that version of the file. Empty when it changed meanwhile, which aborts the try. */
  Optional<LoadResult> load(Stamp stamp) throws InterruptedException {
    boolean sealedBefore = maybeSealed;
    maybeSealed = true;
    try {
      return Optional.of(send(stamp));
    } catch (LoadException e) {
      if (!List.of(ErrorCode.INPUT_CHANGED, ErrorCode.USAGE, ErrorCode.BAD_INPUT)
          .contains(e.code())) {
        throw e;
      }
      maybeSealed = sealedBefore;
      if (e.code() == ErrorCode.INPUT_CHANGED) {
        return Optional.empty();
      }
      // A refusal leaves the id undecided, so an earlier try may have committed, or may yet.
      return withdraw()
          .filter(earlier -> earlier.state() != LoadState.CANCELLED)
          .or(() -> Optional.of(without(LoadState.FAILED, e.problem())));
    } finally {
      listener.returned(id);
    }
  }

  /** Has the route decide the id for good. Empty when no try can have been sealed. */
  Optional<LoadResult> withdraw() throws InterruptedException {
    return maybeSealed ? Optional.of(route.cancel(id)) : Optional.empty();
  }

  LoadResult without(LoadState state, Problem why) {
    return LoadResult.without(id, state, table(), List.of(file), why.inFile(file));
  }

  private LoadResult send(Stamp stamp) throws InterruptedException {
    if (progress == null) {
      progress = listener.started(id, file, table());
    }
    if (claim.record().spec().find(Option.TABLE).isEmpty()) {
      throw new LoadException(
          ErrorCode.USAGE, "Its name gives no table. Put it in a folder named after the table.");
    }
    ClaimedSource source = new ClaimedSource(claim.data(), file, stamp);
    return route.load(new Load(id, claim.record().spec(), List.of(source)), progress);
  }

  private String table() {
    return claim.record().place().table(claim.record().spec());
  }
}

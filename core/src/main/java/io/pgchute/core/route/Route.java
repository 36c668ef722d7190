package io.pgchute.core.route;

import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.reject.RejectTaker;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A way to the database: direct, or through Kafka. Safe for several threads.
 *
 * <p>Every method throws a {@code LoadException} whose code {@code isOutage()} when the database or
 * the broker cannot be reached. The load has then not committed by this call.
 */
public interface Route extends AutoCloseable {
  /** Fails quickly unless loads could be taken now. The direct route also resolves leftovers. */
  void check();

  /** As {@link #check}, for a monitor that asks often: it resolves nothing. */
  default void probe() {
    check();
  }

  /**
   * Runs a load and waits for its outcome. Bad data, a missing table and the like give a {@code
   * FAILED} result, which is final for that id. Running an id again gives its first outcome.
   *
   * <p>The id stays undecided, and may be run again, after a {@code PENDING} result, an outage, an
   * interrupt, or a {@code LoadException} with {@code INPUT_CHANGED}, {@code NO_LEDGER} or {@code
   * USAGE}.
   */
  LoadResult load(Load load, Progress.Listener progress) throws InterruptedException;

  /** What became of a load: {@code PENDING} while it runs, and empty when nothing knows the id. */
  Optional<LoadResult> status(UUID loadId) throws InterruptedException;

  /**
   * Stops a load unless it has ended, and keeps it from ever being applied. Returns its outcome,
   * which is {@code COMMITTED} if the cancel came too late. An id that nothing knows yet is barred
   * too.
   */
  LoadResult cancel(UUID loadId) throws InterruptedException;

  /**
   * Hands on the rejects of a load that ended with some. Throws a {@code LoadException} with {@code
   * INCOMPLETE} if they are no longer kept.
   */
  default void rejects(UUID loadId, RejectTaker taker) throws IOException, InterruptedException {
    throw new LoadException(ErrorCode.INCOMPLETE, "This route keeps no rejects.");
  }

  /**
   * The prepared transactions and staging tables of loads that are over. A route that cannot see
   * the database knows of none.
   */
  default List<Leftover> leftovers() {
    return List.of();
  }

  /** The latest loads with an outcome that the filter admits, the earliest first. */
  default List<PastLoad> history(LoadFilter filter) {
    return List.of();
  }

  /** One load's part of the history: an entry for each connector that has ended it. */
  default List<PastLoad> historyOf(UUID loadId) {
    return List.of();
  }

  /** The loads that are under way or wait for their turn, the earliest first. */
  default List<RunningLoad> running() {
    return List.of();
  }

  @Override
  void close();
}

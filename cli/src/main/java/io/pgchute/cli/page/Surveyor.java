package io.pgchute.cli.page;

import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.route.Route;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Asks the route for its loads. The history costs more, and is read when it may have changed. */
final class Surveyor implements Callable<Surveyor.Survey> {
  /** Twelve nights of forty feeds. */
  static final int RECENT = 500;

  // Another process's short load begins and ends unseen, and shows only in the history.
  private static final Duration HISTORY_LIFE = Duration.ofSeconds(10);

  record Survey(List<RunningLoad> running, List<PastLoad> history) {
    static final Survey NONE = new Survey(List.of(), List.of());
  }

  private final Route route;
  private final LongSupplier nanos;
  // No lock, since a call that hangs must not hold up the one that takes its place.
  private volatile Survey last = Survey.NONE;
  private volatile long historyExpires;

  Surveyor(Route route, LongSupplier nanos) {
    this.route = route;
    this.nanos = nanos;
    this.historyExpires = nanos.getAsLong();
  }

  @Override
  public Survey call() {
    // In this order, so that a load that ends between the two questions is in one of the answers.
    List<RunningLoad> running = route.running();
    List<PastLoad> history = last.history();
    boolean oneEnded = !ids(running).containsAll(ids(last.running()));
    if (oneEnded || nanos.getAsLong() - historyExpires >= 0) {
      history = route.history(LoadFilter.latest(RECENT));
      historyExpires = nanos.getAsLong() + HISTORY_LIFE.toNanos();
    }
    Survey survey = new Survey(running, history);
    last = survey;
    return survey;
  }

  private static Set<UUID> ids(List<RunningLoad> loads) {
    return loads.stream().map(RunningLoad::loadId).collect(Collectors.toSet());
  }
}

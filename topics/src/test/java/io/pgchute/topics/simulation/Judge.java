package io.pgchute.topics.simulation;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.topics.message.Control;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Checks each change to one database against the files and the topics, as it happens. */
final class Judge {
  private final Broker broker;
  private final Map<UUID, Input> inputs;
  private final Map<UUID, LoadState> published = new HashMap<>();

  Judge(Broker broker, Map<UUID, Input> inputs) {
    this.broker = broker;
    this.inputs = inputs;
  }

  void published(LoadResult outcome) {
    published.put(outcome.loadId(), outcome.state());
  }

  void commits(UUID loadId, List<String> rows, int definition, List<Input> earlier) {
    Input load = inputs.get(loadId);
    List<String> all =
        load.files.stream().flatMap(List::stream).map(l -> Parsing.row(l, definition)).toList();
    Invariant.WHOLE_OR_NOTHING.require(rows.equals(all), load, "commits " + rows);
    Invariant.EXACTLY_ONCE.require(!earlier.contains(load), load, "commits again");
    int seal = first(Control.Seal.class, loadId);
    Invariant.CANCELLED_NEVER_COMMITS.require(
        published.get(loadId) != LoadState.CANCELLED && seal < first(Control.Cancel.class, loadId),
        load,
        "commits after it was cancelled");
    for (Input other : earlier) {
      Invariant.ORDER_OF_SEALS.require(
          !other.table.equals(load.table) || first(Control.Seal.class, other.id) < seal,
          load,
          "commits after " + other);
    }
  }

  void records(LoadResult outcome) {
    Input load = inputs.get(outcome.loadId());
    LoadState state = outcome.state();
    boolean expired = state == LoadState.FAILED && load.lostChunks;
    LoadState before = published.getOrDefault(load.id, state);
    Invariant.OUTCOME_STANDS.require(
        state == before || (before == LoadState.COMMITTED && expired),
        load,
        "was " + before + " and is " + state);
    boolean cause =
        switch (state) {
          case FAILED -> load.hasBadRow || load.wasRefused || load.lostChunks;
          case CANCELLED -> load.cancelAsked;
          default -> true;
        };
    Invariant.FAILS_ONLY_FOR_CAUSE.require(cause, load, "ends with " + outcome.error());
  }

  void storesOffset(long offset, Map<UUID, LoadResult> ledger) {
    for (int i = 0; i < offset; i++) {
      Control message = broker.loads.get(i).orElse(null);
      boolean work = message instanceof Control.Seal || message instanceof Control.Cancel;
      if (work && inputs.containsKey(message.loadId())) {
        Invariant.OFFSET_PASSES_ONLY_SETTLED_WORK.require(
            ledger.containsKey(message.loadId()) && published.containsKey(message.loadId()),
            inputs.get(message.loadId()),
            "is unsettled, and the offset has passed it");
      }
    }
  }

  Input input(UUID loadId) {
    Invariant.EXACTLY_ONCE.require(inputs.containsKey(loadId), loadId, "is for another connector");
    return inputs.get(loadId);
  }

  private int first(Class<? extends Control> kind, UUID loadId) {
    return IntStream.range(0, broker.loads.size())
        .filter(
            i ->
                broker
                    .loads
                    .get(i)
                    .filter(m -> kind.isInstance(m) && m.loadId().equals(loadId))
                    .isPresent())
        .findFirst()
        .orElse(Integer.MAX_VALUE);
  }
}

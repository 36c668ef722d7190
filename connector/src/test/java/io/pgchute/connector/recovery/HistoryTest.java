package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.connection.Database;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The topics and the ledger tell the same history. */
class HistoryTest extends WithSink {
  private static final LoadFilter ALL = LoadFilter.latest(LoadFilter.NO_LIMIT);

  private final Route ledger =
      closing(DirectRoute.requiringLedger(Database.resolve(db.uri(), Map.of())));

  @Test
  void bothRoutesGiveTheSameAnswers() throws Exception {
    sink.with("modes.allowed", "*").start();
    Load first = Input.raw("1,a\n").into("t");
    commit(first);
    assertThat(route.history(ALL)).hasSize(1);
    run(Input.raw("1,a\n").into("t"));
    run(Input.raw("2,b\n").into("Missing"));
    commit(Input.raw("3,c\n").into("u", "mode=replace"));
    route.cancel(UUID.randomUUID());
    List<PastLoad> all = route.history(ALL);
    assertThat(all)
        .extracting(load -> load.result().state().label() + " " + load.mode())
        .containsExactly(
            "committed append",
            "duplicate append",
            "failed append",
            "committed replace",
            "cancelled append");
    Instant third = all.get(2).startedAt();

    Map<LoadFilter, Integer> counts =
        Map.of(
            ALL,
            5,
            LoadFilter.latest(2),
            2,
            new LoadFilter("t", null, null, null, Set.of(), 9),
            2,
            new LoadFilter("public.missing", "*.csv", null, null, Set.of(), 9),
            1,
            new LoadFilter(null, null, third, null, Set.of(LoadState.COMMITTED), 9),
            1,
            new LoadFilter(null, null, null, third, Set.of(), 9),
            2);
    counts.forEach(
        (filter, count) ->
            assertThat(told(route.history(filter)))
                .as("%s", filter)
                .hasSize(count)
                .isEqualTo(told(ledger.history(filter))));
    assertThat(told(route.historyOf(first.id())))
        .hasSize(1)
        .isEqualTo(told(ledger.historyOf(first.id())));

    commit(first);
    assertThat(told(route.history(ALL))).as("after an outcome came again").isEqualTo(told(all));
  }

  private static List<String> told(List<PastLoad> loads) {
    return loads.stream().map(load -> load.result().loadId() + " " + load.startedAt()).toList();
  }
}

package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.connection.Database;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.topics.client.ReplayStep;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The topics and the ledger tell the same history. */
class HistoryTest extends WithSink {
  private static final LoadFilter ALL = LoadFilter.latest(LoadFilter.NO_LIMIT);

  private final DirectRoute ledger =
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

    assertThat(all.get(0).phases()).containsKeys("publish", "queue", "write");

    commit(first);
    assertThat(told(route.history(ALL))).as("after an outcome came again").isEqualTo(told(all));
  }

  @Test
  void aConnectorAppliesNothingAgainOnceItsLedgerIsPruned() throws Exception {
    sink.start();
    Load forced = Input.raw("1,a\n").into("t", "force");
    commit(forced);
    Load barred = Input.raw("2,b\n").into("t");
    route.cancel(barred.id());
    sink.close();
    assertThat(ledger.prune(Instant.now().plusSeconds(60), false).loads()).isEqualTo(2);
    db.execute("update pgchute.coordinators set settled_offset = 0");

    sink.start();
    commit(Input.raw("3,c\n").into("t", "force"));
    commit(forced);
    assertThat(run(barred).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(ids(db)).containsExactly(1, 3);

    long end = Broker.records(kafka.loadsTopic());
    Loads.await()
        .until(() -> db.value("select settled_offset from pgchute.coordinators").equals("" + end));
    sink.close();
    db.execute("delete from pgchute.loads where finished_at < now()");
    sink.start();
    assertThat(run(Input.raw("1,a\n").into("t")).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(ids(db)).containsExactly(1, 3);
  }

  @Test
  void aReplayOfSeveralLoadsKnowsWhichHaveExpired() throws Exception {
    sink.start();
    commit(Input.rows(1, 2).into("t"));
    Broker.expire(kafka.chunksTopic());
    commit(Input.rows(3, 4).into("t"));

    List<ReplayStep> steps = route.replaysOf(ALL, Input.options("table=u"));

    assertThat(steps).extracting(step -> step.load() != null).containsExactly(false, true);
    assertThat(steps.get(0).refusal().message()).contains("have expired");
  }

  private static List<String> told(List<PastLoad> loads) {
    return loads.stream().map(load -> load.toJson(false).toString()).toList();
  }
}

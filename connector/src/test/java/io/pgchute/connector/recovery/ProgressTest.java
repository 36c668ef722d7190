package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Pipe;
import io.pgchute.core.connection.Database;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class ProgressTest extends WithSink {
  private static List<String> states(Route asked) {
    return asked.running().stream().map(it -> it.phase() + ": " + it.detail()).toList();
  }

  @Test
  void viewAndTopicsAgreeOnWhatEachLoadWaitsFor() throws Exception {
    Route direct = closing(DirectRoute.preferringLedger(Database.resolve(db.uri(), Map.of())));
    sink.with("loads.max", "1").start();
    Connection holder = closing(Loads.holding(db, "lock t"));
    int pid = holder.unwrap(PGConnection.class).getBackendPID();
    Load first = publish(Input.rows(1, 1).into("t", "wait=0s", "lock-timeout=1h"));
    publish(Input.rows(2, 2).into("t", "wait=0s"));
    Load last = publish(Input.rows(3, 3).into("u", "wait=0s"));

    for (Route asked : List.of(direct, route)) {
      Loads.await()
          .untilAsserted(
              () ->
                  assertThat(states(asked))
                      .satisfiesExactly(
                          one ->
                              assertThat(one)
                                  .startsWith("waiting: a lock on public.t, behind process " + pid),
                          one ->
                              assertThat(one)
                                  .isEqualTo(
                                      "waiting: its turn at the table, behind load " + first.id()),
                          one ->
                              assertThat(one)
                                  .isEqualTo("waiting: a free slot, since loads.max is 1")));
      RunningLoad blocked = asked.running().get(0);
      assertThat(blocked.blockedBy()).containsExactly(pid);
      assertThat(blocked.connector()).isNotNull();
      assertThat(blocked.gauge().totalBytes()).isPositive();
    }

    holder.close();
    assertThat(outcomeOf(last).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(states(direct)).isEmpty();
    assertThat(states(route)).isEmpty();
  }

  @Test
  void loadIsSeenBeforeAnyConnectorKnowsOfIt() throws Exception {
    Pipe pipe = new Pipe().write(Input.rows(1, 3).bytes());
    FutureTask<LoadResult> result = Loads.start(route, pipe.into("t", "wait=0s"));
    Loads.await().ignoreExceptions().until(() -> states(route).equals(List.of("publishing: ")));

    pipe.end();
    result.get();

    assertThat(states(route)).singleElement().asString().startsWith("waiting: connector ");
  }
}

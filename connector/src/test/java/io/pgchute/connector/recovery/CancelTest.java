package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Pipe;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.sql.Connection;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** The stages that only the Kafka route has. The others are tested on both routes. */
class CancelTest extends WithSink {
  @Test
  void whileItIsBeingPublished() throws Exception {
    sink.start();
    Pipe pipe = new Pipe().write(Input.rows(1, 100_000).bytes());
    Load load = pipe.into("t", "chunk-size=4096");
    FutureTask<LoadResult> result = Loads.start(route, load);
    Loads.await().until(() -> Broker.records(kafka.chunksTopic()) > 0);

    assertThat(route.cancel(load.id()).state()).isEqualTo(LoadState.CANCELLED);

    pipe.end();
    assertThat(result.get().state()).isEqualTo(LoadState.CANCELLED);
    assertOnlyTheNextLoadLands();
  }

  @Test
  void whileItWaitsForItsTurn() throws Exception {
    sink.start();
    try (Connection holder = Loads.holding(db, "lock t")) {
      Load running = publish(Input.rows(1, 1).into("t", "wait=0s", "lock-timeout=1h"));
      Load queued = publish(Input.rows(2, 2).into("t", "wait=0s"));
      Loads.awaitBlocked(db, running);

      assertThat(route.cancel(queued.id()).state()).isEqualTo(LoadState.CANCELLED);
      assertThat(route.cancel(running.id()).state()).isEqualTo(LoadState.CANCELLED);
    }
    assertOnlyTheNextLoadLands();
  }

  @Test
  void whileNoConnectorRuns() throws Exception {
    Load load = publish(Input.rows(1, 1).into("t", "wait=0s"));
    FutureTask<LoadResult> cancel = Loads.inBackground(() -> route.cancel(load.id()));
    Loads.await().until(() -> Broker.records(kafka.loadsTopic()) == 3);

    sink.start();

    assertThat(cancel.get().state()).isEqualTo(LoadState.CANCELLED);
    assertOnlyTheNextLoadLands();
  }

  private void assertOnlyTheNextLoadLands() {
    commit(Input.rows(7, 7).into("t"));
    assertThat(ids(db)).containsExactly(7);
  }
}

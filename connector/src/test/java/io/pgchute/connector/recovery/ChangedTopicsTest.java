package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Sink;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.client.KafkaRoute;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An operator changes the topics under a connector and publishers that go on running. */
class ChangedTopicsTest extends WithSink {
  private final String batches = kafka.batchesTopic(sink.name());

  @Test
  void loadIsTakenFromATopicThatWasMadeAgainAndHasReachedTheOldOffset() throws Exception {
    sink.start();
    commit(Input.rows(1, 1).into("t"));
    Broker.delete(kafka.loadsTopic());

    LoadResult result =
        Loads.run(closing(sink.namingRoute()), Input.rows(2, 2).into("t", "wait=60s"));

    assertThat(result.state()).isEqualTo(LoadState.COMMITTED);
    assertThat(ids(db)).containsExactly(1, 2);
  }

  @Test
  void runningConnectorMakesItsDeletedTopicsAgain() throws Exception {
    sink.with("batch.wait.ms", "100").start();
    commit(Input.rows(1, 1).into("t"));

    Broker.delete(kafka.loadsTopic(), kafka.chunksTopic(), kafka.statusTopic(), batches);

    Loads.await().until(() -> Broker.topics().contains(batches));
    KafkaRoute anyone = closing(sink.route());
    Loads.await().ignoreExceptions().untilAsserted(anyone::check);
    Loads.run(anyone, Input.rows(2, 2).into("t"));
    assertThat(ids(db)).containsExactly(1, 2);
  }

  @Test
  void publisherThatNamesNoConnectorFollowsItToANewName() throws Exception {
    KafkaRoute anyone = closing(sink.start().route());
    Loads.run(anyone, Input.rows(1, 1).into("t"));
    sink.close();
    Broker.delete(batches);
    closing(new Sink(kafka, db.uri())).with("start.from", "now").start();

    anyone.check();

    assertThat(Broker.topics()).doesNotContain(batches);
    assertThat(Loads.run(anyone, Input.rows(2, 2).into("t")).state())
        .isEqualTo(LoadState.COMMITTED);
    assertThat(ids(db)).containsExactly(1, 2);
  }

  @Test
  void chunksInAddedPartitionsAreFoundByAReaderThatKnewFewer() throws Exception {
    sink.with("batch.wait.ms", "100").start();
    route.replayOf(commit(Input.rows(1, 1).into("t")).loadId(), LoadSpec.EMPTY);
    for (String topic : List.of(batches, kafka.chunksTopic())) {
      Broker.growTo(12, topic);
    }
    Load spread = Input.rows(2, 30).into("t", "chunk-size=1");
    assertThat(Loads.run(closing(sink.namingRoute()), spread).state())
        .isEqualTo(LoadState.COMMITTED);

    commit(route.replayOf(spread.id(), LoadSpec.forTable("u")));

    assertThat(db.rows("table u")).hasSize(29);
  }
}

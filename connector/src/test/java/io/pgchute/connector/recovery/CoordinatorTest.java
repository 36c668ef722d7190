package io.pgchute.connector.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.config.SinkSettings;
import io.pgchute.connector.coordinator.Coordinator;
import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Invariants 1, 2, 4 and 9, against rivals, missing messages and messages that do not belong. */
class CoordinatorTest extends WithSink {
  @Test
  void secondCoordinatorEndsTheFirstOnesTransactionAndCommitsTheLoadOnce() throws Exception {
    db.execute("create unique index on t (id) where id = 3");
    sink.start();
    Load load = Input.rows(1, 3).into("t", "force", "lock-timeout=1h");
    String blocked = "select application_name from pg_stat_activity where wait_event_type = 'Lock'";
    FutureTask<LoadResult> result;
    try (Connection holder = Loads.holding(db, "insert into t values (3, 'held')")) {
      result = Loads.start(route, load);
      Loads.awaitBlocked(db, load);
      assertThat(db.value(blocked)).contains(":e1:");

      closing(coordinatorAlone());

      Loads.await()
          .until(() -> db.rows(blocked), all -> all.size() == 1 && all.get(0).contains(":e2:"));
    }
    assertThat(result.get().state()).isEqualTo(LoadState.COMMITTED);
    assertThat(ids(db)).containsExactly(1, 2, 3);
    assertThat(sink.failure()).isEmpty();
  }

  @Test
  void withNoTaskTheCoordinatorParsesAndSaysSo() {
    closing(coordinatorAlone());

    LoadResult result = commit(Input.rows(1, 30).into("t", "chunk-size=64"));

    assertThat(result.profile().chunksByParser()).containsOnlyKeys("coordinator");
    assertThat(result.notes()).anyMatch(note -> note.contains("no task's batch came in time"));
    assertThat(ids(db)).isEqualTo(upTo(30));
  }

  @Test
  void deletedBatchesAreMadeAgain() throws Exception {
    LoadResult result = loadAfterExpiring(kafka.batchesTopic(sink.name()));

    assertThat(result.profile().chunksByParser()).containsOnlyKeys("coordinator");
    assertThat(ids(db)).isEqualTo(upTo(30));
  }

  @Test
  void lostChunkFailsItsLoadByNameAndTheNextOneLoads() throws Exception {
    LoadResult result = loadAfterExpiring(kafka.batchesTopic(sink.name()), kafka.chunksTopic());

    assertThat(result.error().code()).isEqualTo(ErrorCode.INCOMPLETE);
    assertThat(result.error().describe()).startsWith("rows-1.csv: Chunk 0 is no longer");
    commit(Input.rows(40, 40).into("t"));
    assertThat(ids(db)).containsExactly(40);
  }

  @Test
  void messagesThatDoNotBelongArePassedOverOnEveryTopic() throws Exception {
    sink.start();
    commit(Input.rows(1, 10).into("t", "chunk-size=1"));
    byte[] ours = "\1PGC".getBytes(UTF_8);
    for (String topic :
        List.of(
            kafka.loadsTopic(),
            kafka.chunksTopic(),
            kafka.batchesTopic(sink.name()),
            kafka.statusTopic())) {
      Broker.send(
          topic,
          null,
          new byte[0],
          "{\"id\": 99}".getBytes(UTF_8),
          Arrays.copyOf(ours, 30),
          Arrays.copyOf(ours, 200));
    }

    LoadResult result = commit(Input.rows(11, 30).into("t", "chunk-size=1"));

    assertThat(route.status(result.loadId()).orElseThrow().rows().loaded()).isEqualTo(20);
    assertThat(ids(db)).isEqualTo(upTo(30));
    assertThat(sink.failure()).isEmpty();
  }

  @Test
  void tableThatWaitsForALockHoldsUpItsOwnLoadsInOrderAndNoOthers() throws Exception {
    sink.start();
    Load last;
    try (Connection holder = Loads.holding(db, "lock t")) {
      publish(Input.rows(1, 1).into("t", "wait=0s", "lock-timeout=1h"));
      publish(Input.rows(2, 2).into("public.t", "wait=0s"));
      last = publish(Input.rows(3, 3).into("t", "wait=0s"));

      commit(Input.rows(1, 1).into("u"));
    }
    outcomeOf(last);
    assertThat(ids(db)).containsExactly(1, 2, 3);
  }

  @Test
  void lockThatNeverComesFailsTheLoadInTheEnd() throws Exception {
    sink.start();
    try (Connection holder = Loads.holding(db, "lock t")) {
      assertThat(run(Input.rows(1, 1).into("t", "lock-timeout=50ms")).error().code())
          .isEqualTo(ErrorCode.LOCKED);
    }
  }

  /** A lock keeps the coordinator from the topics until the tasks are done and they are emptied. */
  private LoadResult loadAfterExpiring(String... topics) throws Exception {
    sink.with("batch.wait.ms", "200").start();
    Load load = Input.rows(1, 30).into("t", "chunk-size=64", "wait=0s", "lock-timeout=1h");
    try (Connection holder = Loads.holding(db, "lock t")) {
      publish(load);
      long chunks = Broker.records(kafka.chunksTopic());
      Loads.await().until(() -> Broker.records(kafka.batchesTopic(sink.name())) >= chunks);
      sink.close();
      for (String topic : topics) {
        Broker.expire(topic);
      }
      closing(coordinatorAlone());
    }
    return outcomeOf(load);
  }

  private Coordinator coordinatorAlone() {
    return Coordinator.start(SinkSettings.of(sink.with("batch.wait.ms", "200").config()));
  }

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }
}

package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Sink;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.testkit.TestDatabase;
import io.pgchute.topics.client.KafkaRoute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Invariant 2, the ledger is the truth: what a database lacks follows from the database alone. */
class CatchUpTest extends WithSink {
  private static final String STATES = "select load_id, state from pgchute.loads order by 1";

  @Test
  void secondConnectorRebuildsTheTablesInOrderWithTheSameOutcomes() throws Exception {
    db.execute("alter table t add check (id > 0)");
    KafkaRoute anyone = closing(sink.start().route());
    Load cancelled = Input.rows(50, 51).into("t");
    anyone.cancel(cancelled.id());
    for (Load load :
        List.of(
            Input.rows(5, 6).into("t", "chunk-size=1"),
            Input.rows(1, 2).into("u"),
            Input.rows(0, 0).into("t"),
            Input.rows(5, 6).into("t"),
            cancelled,
            Input.rows(3, 3).into("t"),
            Input.rows(5, 6).into("t", "force"))) {
      Loads.run(anyone, load);
    }
    TestDatabase other = newDatabase();

    closing(new Sink(kafka, other.uri())).with("start.from", "beginning").start();

    awaitSameLedger(other);
    assertThat(ids(other)).containsExactly(5, 6, 3, 5, 6);
    assertThat(other.rows("table u")).isEqualTo(db.rows("table u")).hasSize(2);
  }

  @Test
  void arraysOfOwnTypesAndTheirRejectsComeOutTheSameInAnotherDatabase() throws Exception {
    String types =
        "create type level as enum ('low', 'high'); create domain positive as int check (value > 0);"
            + "create table w (a varchar[], e level[], q positive[])";
    String text =
        """
        a,e,q
        "{x,NULL,""NULL""}","{low,high}","{{1,2},{3,4}}"
        {},{mid},{1}
        {},{low},{0}
        """;
    db.execute(types);
    Load load = Input.raw(text).into("w", "max-rejects=2");
    Loads.run(closing(sink.start().route()), load);
    TestDatabase other = newDatabase();
    other.execute(types);

    Sink second = closing(new Sink(kafka, other.uri())).with("start.from", "beginning").start();
    KafkaRoute toSecond = closing(second.namingRoute());
    Loads.await()
        .until(() -> toSecond.status(load.id()).orElseThrow().state() == LoadState.COMMITTED);

    List<String> places = new ArrayList<>();
    toSecond.rejects(load.id(), (origin, reject) -> places.add(reject.line() + reject.column()));
    assertThat(places).containsExactly("3e", "4q");
    assertThat(other.rows("table w"))
        .isEqualTo(db.rows("table w"))
        .containsExactly("{x,NULL,\"NULL\"}|{low,high}|{{1,2},{3,4}}");
  }

  @Test
  void copyOfAConnectorTakesTheLoadsThatNamedIt() {
    sink.start();
    commit(Input.rows(1, 2).into("t"));
    run(Input.rows(9, 9).into("later"));
    TestDatabase other = newDatabase();
    other.execute("create table later (like t)");

    closing(new Sink(kafka, other.uri()))
        .with("start.from", "beginning")
        .with("copy.of", sink.name())
        .start();

    awaitSameLedger(other);
    Loads.run(closing(KafkaRoute.awaitingOnly(kafka, sink.name())), Input.rows(3, 3).into("t"));
    awaitSameLedger(other);
    assertThat(ids(other)).containsExactly(1, 2, 3);
  }

  @Test
  void loadForSeveralConnectorsWaitsForEachAndLeavesTheRestAlone() {
    TestDatabase other = newDatabase();
    Sink second = closing(new Sink(kafka, other.uri())).start();
    sink.start();
    KafkaRoute both = closing(new KafkaRoute(kafka, List.of(sink.name(), second.name())));

    commit(Input.rows(1, 1).into("t"));
    Loads.run(both, Input.rows(2, 2).into("t"));

    assertThat(ids(db)).containsExactly(1, 2);
    assertThat(ids(other)).containsExactly(2);
  }

  @Test
  void mistypedConnectorLeavesNothingBehind() {
    KafkaRoute early = closing(new KafkaRoute(kafka, List.of("typo")));
    assertThat(Loads.run(early, Input.rows(1, 1).into("t", "wait=0s")).state())
        .isEqualTo(LoadState.PENDING);
    sink.start();

    assertThatThrownBy(early::check).hasMessageContainingAll("No connector typo", sink.name());

    Loads.run(closing(sink.route()), Input.rows(2, 2).into("t"));
    assertThat(ids(db)).containsExactly(2);
  }

  @Test
  void newLedgerMustBeToldWhereToStart() {
    Loads.run(closing(sink.start().route()), Input.rows(1, 1).into("t"));
    TestDatabase other = newDatabase();
    Sink second = closing(new Sink(kafka, other.uri())).start();

    assertThat(Loads.await().until(second::failure, Optional::isPresent).get())
        .contains("start.from");

    KafkaRoute toSecond = closing(second.with("start.from", "now").start().namingRoute());
    Loads.await().ignoreExceptions().untilAsserted(toSecond::check);
    Loads.run(toSecond, Input.rows(2, 2).into("t"));
    assertThat(ids(other)).containsExactly(2);
  }

  @Test
  void resettingEveryOffsetDuplicatesNothing() throws Exception {
    sink.start();
    commit(Input.rows(1, 3).into("t", "force", "chunk-size=1"));
    long batches = Broker.records(kafka.batchesTopic(sink.name()));
    sink.close();

    Broker.resetOffsets(sink.name());
    db.execute("update pgchute.coordinators set settled_offset = 0");
    sink.start();

    commit(Input.rows(4, 4).into("t"));
    Loads.await().until(() -> Broker.records(kafka.batchesTopic(sink.name())) > 2 * batches);
    assertThat(ids(db)).containsExactly(1, 2, 3, 4);
  }

  @Test
  void databaseRestoredUnderARunningConnectorCatchesUp() throws Exception {
    sink.start();
    commit(Input.rows(1, 1).into("t"));
    TestDatabase backup = backup();
    LoadResult second = commit(Input.rows(2, 3).into("t", "force"));
    assertThat(route.cancel(second.loadId()).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(run(Input.rows(9, 9).into("later")).state()).isEqualTo(LoadState.FAILED);
    commit(Input.rows(4, 4).into("t"));
    List<String> states = db.rows(STATES);
    Broker.expire(kafka.batchesTopic(sink.name()));
    backup.execute("create table later (like t)");
    sink.with("batch.wait.ms", "100").start();

    restore(backup);

    Loads.await().until(() -> db.rows(STATES), states::equals);
    assertThat(ids(db)).containsExactly(1, 2, 3, 4);
    assertThat(db.rows("table later")).isEmpty();
  }

  @Test
  void restoredDatabaseSaysWhichLoadHasExpired() throws Exception {
    sink.with("batch.wait.ms", "100").start();
    commit(Input.rows(1, 1).into("t"));
    TestDatabase backup = backup();
    LoadResult lost = commit(Input.rows(2, 3).into("t"));
    Broker.expire(kafka.batchesTopic(sink.name()));
    Broker.expire(kafka.chunksTopic());

    restore(backup);

    String sql = "select state, error->>'message' from pgchute.loads where load_id = '%s'";
    assertThat(Loads.await().until(() -> db.rows(sql.formatted(lost.loadId())), r -> !r.isEmpty()))
        .singleElement()
        .asString()
        .startsWith("failed|Chunk 0 is no longer in topic");
    assertThat(ids(db)).containsExactly(1);
  }

  @Test
  void gapInTheLoadsTopicStopsTheConnectorUntilAnOperatorAcceptsIt() throws Exception {
    sink.start();
    commit(Input.rows(1, 1).into("t"));
    sink.close();
    publish(Input.rows(2, 2).into("t", "wait=0s"));
    Broker.expire(kafka.loadsTopic());

    String failure = Loads.await().until(sink.start()::failure, Optional::isPresent).get();

    assertThat(failure).contains("loads may be lost");
    db.execute(failure.substring(failure.indexOf("update pgchute")));
    sink.start();
    Loads.await().ignoreExceptions().untilAsserted(route::check);
    commit(Input.rows(3, 3).into("t"));
    assertThat(ids(db)).containsExactly(1, 3);
  }

  private void awaitSameLedger(TestDatabase other) {
    Loads.await().ignoreExceptions().until(() -> other.rows(STATES), db.rows(STATES)::equals);
  }

  /** PostgreSQL copies a database only while nobody is in it. */
  private TestDatabase backup() {
    sink.close();
    TestDatabase backup = closing(TestDatabase.create("template " + db.name()));
    sink.start();
    return backup;
  }

  private void restore(TestDatabase backup) {
    TestDatabase elsewhere = newDatabase();
    elsewhere.execute("drop database " + db.name() + " with (force)");
    elsewhere.execute("create database " + db.name() + " template " + backup.name());
  }
}

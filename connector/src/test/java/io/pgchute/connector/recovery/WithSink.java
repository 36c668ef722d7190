package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Sink;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.testkit.TestDatabase;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.client.KafkaRoute;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Each test has topics, a database and a connector of its own. The connector is not started. */
@Timeout(180)
abstract class WithSink {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  final KafkaSettings kafka = Sink.newTopics();
  final TestDatabase db = newDatabase();
  final Sink sink = closing(new Sink(kafka, db.uri()).with("start.from", "beginning"));
  final KafkaRoute route = closing(sink.namingRoute());

  @AfterEach
  void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  /** With the empty tables {@code t} and {@code u}, both {@code (id int, v text)}. */
  TestDatabase newDatabase() {
    TestDatabase created = closing(TestDatabase.create());
    created.execute("create table t (id int, v text); create table u (like t)");
    return created;
  }

  LoadResult run(Load load) {
    return Loads.run(route, load);
  }

  LoadResult commit(Load load) {
    LoadResult result = run(load);
    assertThat(result.state()).as("%s", result).isEqualTo(LoadState.COMMITTED);
    return result;
  }

  /** Seals a load whose options hold {@code wait=0s}, and leaves it. */
  Load publish(Load load) {
    assertThat(run(load).state()).isEqualTo(LoadState.PENDING);
    return load;
  }

  LoadResult outcomeOf(Load load) {
    return Loads.await()
        .until(
            () -> route.status(load.id()).orElseThrow(),
            result -> result.state() != LoadState.PENDING);
  }

  static List<Integer> ids(TestDatabase database) {
    return database.rows("select id from t order by ctid").stream().map(Integer::valueOf).toList();
  }
}

package io.pgchute.topics.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestKafka;
import io.pgchute.topics.Clients;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.TopicLayout;
import io.pgchute.topics.Topics;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Spread;
import io.pgchute.topics.message.Status;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Against a real broker, with a memory of four loads. */
@Timeout(120)
class ChronicleTest {
  private static final LoadFilter ALL = LoadFilter.latest(LoadFilter.NO_LIMIT);

  private final KafkaSettings kafka =
      new KafkaSettings(
          Map.of("bootstrap.servers", TestKafka.bootstrapServers()), "t" + UUID.randomUUID());

  @AutoClose private final Chronicle chronicle = new Chronicle(kafka, List.of(), 4);
  @AutoClose private Producer<byte[], byte[]> producer;

  @BeforeEach
  void createTopics() {
    try (Topics topics = new Topics(kafka)) {
      topics.create(List.of(), TopicLayout.DEFAULT);
    }
    producer = Clients.statusProducer(kafka);
  }

  @Test
  void answersAsASearchDoesWhateverItHasForgotten() throws Exception {
    List<LoadFilter> filters =
        List.of(
            ALL,
            LoadFilter.latest(2),
            new LoadFilter(null, null, null, null, Set.of(LoadState.FAILED), 3),
            new LoadFilter(
                null, null, Instant.ofEpochSecond(3), Instant.ofEpochSecond(22), Set.of(), 99));
    for (int n = 1; n <= 24; n++) {
      seal(n, n);
      outcome("east", n, n % 5 == 0 ? LoadState.FAILED : LoadState.COMMITTED);
      if (n % 12 == 0) {
        assertThat(chronicle.history(ALL)).hasSize(n);
      }
    }
    outcome("east", 1, LoadState.COMMITTED);
    outcome("west", 2, LoadState.FAILED);
    control(new Control.Begin(id(3), id(99), request(99)).toBytes());
    outcome("east", 3, LoadState.COMMITTED);

    assertThat(chronicle.history(ALL)).hasSize(25);
    assertThat(chronicle.undecided()).isEmpty();
    try (Chronicle late = new Chronicle(kafka, List.of(), 4)) {
      for (LoadFilter filter : filters) {
        List<PastLoad> all = Search.run(kafka, List.of(), filter, id -> true);
        assertThat(chronicle.history(filter))
            .isNotEmpty()
            .isEqualTo(all)
            .isEqualTo(late.history(filter));
      }
    }
  }

  @Test
  void tellsOfEachConnectorThatOwesAnOutcomeAndKeepsTheFirstSealsTime() throws Exception {
    control(new Control.Begin(id(1), id(1), request(1)).toBytes());
    control(new Control.Begin(id(2), id(2), request(2)).toBytes());
    control(new Control.Abort(id(2), id(2), request(2)).toBytes());
    seal(3, 3, "east", "west");
    seal(3, 9, "east", "west");
    outcome("east", 3, LoadState.COMMITTED);
    Status.Running running = new Status.Running("west", id(3), Progress.waiting("a lock"));
    status(running);

    assertThat(chronicle.undecided())
        .extracting(Undecided::loadId, Undecided::connector, Undecided::stage, Undecided::running)
        .containsExactly(
            tuple(id(1), null, Undecided.Stage.BEGUN, null),
            tuple(id(3), "west", Undecided.Stage.SEALED, running));

    outcome("west", 3, LoadState.FAILED);
    outcome("east", 3, LoadState.COMMITTED);
    assertThat(chronicle.undecided()).hasSize(1);
    assertThat(chronicle.history(ALL))
        .extracting(load -> load.connector() + " " + load.startedAt().getEpochSecond())
        .containsExactly("east 3", "west 3");
    try (Chronicle west = new Chronicle(kafka, List.of("west"), 4)) {
      assertThat(west.history(ALL)).extracting(PastLoad::connector).containsExactly("west");
    }
  }

  @Test
  void startsOverWhenTheTopicsAreMadeAgain() throws Exception {
    seal(1, 1);
    outcome("east", 1, LoadState.COMMITTED);
    assertThat(chronicle.history(ALL)).hasSize(1);

    try (Admin admin = Admin.create(new HashMap<String, Object>(kafka.client()))) {
      admin.deleteTopics(List.of(kafka.loadsTopic(), kafka.statusTopic())).all().get();
      await()
          .until(
              () ->
                  Collections.disjoint(
                      admin.listTopics().names().get(),
                      List.of(kafka.loadsTopic(), kafka.statusTopic())));
    }
    assertThatThrownBy(chronicle::undecided).hasMessageContaining("does not exist");
    producer.close();
    createTopics();
    for (int n = 2; n <= 3; n++) {
      seal(n, n);
      outcome("east", n, LoadState.COMMITTED);
    }

    assertThat(chronicle.history(ALL))
        .extracting(load -> load.result().loadId())
        .containsExactly(id(2), id(3));
  }

  private static UUID id(int number) {
    return new UUID(1, number);
  }

  private static Request request(int second, String... connectors) {
    return new Request(
        LoadSpec.forTable("t").toJson(),
        List.of("a.csv"),
        List.of(connectors),
        Instant.ofEpochSecond(second),
        null);
  }

  private void seal(int load, int second, String... connectors) throws Exception {
    Manifest manifest = new Manifest(List.of(), null);
    control(
        new Control.Seal(
                id(load),
                id(second),
                request(second, connectors),
                manifest,
                new Spread(1, Map.of()))
            .toBytes());
  }

  private void outcome(String connector, int load, LoadState state) throws Exception {
    status(
        new Status.Outcome(
            connector, LoadResult.without(id(load), state, "public.t", List.of("a.csv"), null)));
  }

  private void control(byte[] value) throws Exception {
    producer.send(new ProducerRecord<>(kafka.loadsTopic(), 0, null, value)).get();
  }

  private void status(Status status) throws Exception {
    producer
        .send(new ProducerRecord<>(kafka.statusTopic(), 0, status.key(), status.toBytes()))
        .get();
  }
}

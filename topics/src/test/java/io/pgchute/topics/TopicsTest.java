package io.pgchute.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.testkit.TestKafka;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopicsTest {
  private static final List<String> EAST = List.of("east");
  private static final TopicLayout THREE = new TopicLayout(3, Optional.empty(), Duration.ofDays(2));

  private final KafkaSettings settings =
      new KafkaSettings(
          Map.of("bootstrap.servers", TestKafka.bootstrapServers()), "t" + UUID.randomUUID());
  @AutoClose private final Topics topics = new Topics(settings);
  @AutoClose private final Admin admin = Clients.admin(settings);

  private String setting(String topic, String name) throws Exception {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return admin.describeConfigs(List.of(resource)).all().get().get(resource).get(name).value();
  }

  private void awaitListed(String topic, boolean listed) {
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> admin.listTopics().names().get().contains(topic) == listed);
  }

  @Test
  void inspectingCreatesNothing() {
    assertThat(topics.inspect(EAST)).hasSize(4).noneMatch(TopicReport::exists);
    assertThat(topics.connectors()).isEmpty();
    assertThatThrownBy(topics::loadsEnd).hasMessageContaining(".loads does not exist");
  }

  @Test
  void missingTopicsAreCreatedWithTheirSettings() throws Exception {
    topics.ensure(EAST, THREE);

    assertThat(topics.inspect(EAST))
        .containsExactly(
            new TopicReport(settings.loadsTopic(), true, 1, List.of()),
            new TopicReport(settings.chunksTopic(), true, 3, List.of()),
            new TopicReport(settings.statusTopic(), true, 1, List.of()),
            new TopicReport(settings.batchesTopic("east"), true, 3, List.of()));
    assertThat(setting(settings.loadsTopic(), "retention.ms")).isEqualTo("-1");
    assertThat(setting(settings.chunksTopic(), "retention.ms")).isEqualTo("172800000");
    assertThat(setting(settings.statusTopic(), "cleanup.policy")).isEqualTo("compact");
  }

  @Test
  void laterConnectorFollowsTheChunksTopicAndChangesNothing() throws Exception {
    topics.ensure(List.of("west"), THREE);

    topics.ensure(EAST, TopicLayout.DEFAULT);

    assertThat(topics.inspect(EAST)).map(TopicReport::partitions).containsExactly(1, 3, 1, 3);
    assertThat(setting(settings.chunksTopic(), "retention.ms")).isEqualTo("172800000");
    assertThat(topics.connectors()).containsExactly("east", "west");
  }

  @Test
  void severalClientsCreateThemAtOnce() throws Exception {
    Callable<Topics.LoadsEnd> client =
        () -> {
          try (Topics own = new Topics(settings)) {
            own.ensure(EAST, THREE);
            return own.loadsEnd();
          }
        };
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      for (Future<Topics.LoadsEnd> end : pool.invokeAll(Collections.nCopies(4, client))) {
        assertThat(end.get()).isEqualTo(topics.loadsEnd());
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          loads        | 2 | cleanup.policy    | delete         | needs one partition
          loads        | 1 | cleanup.policy    | compact        | must be delete, not compact
          status       | 2 | cleanup.policy    | compact        | needs one partition
          status       | 1 | cleanup.policy    | compact,delete | must be compact, not compact,delete
          chunks       | 3 | max.message.bytes | 1000000        | must be at least
          batches.east | 2 | cleanup.policy    | delete         | as many partitions as the chunks
          """)
  void topicThatCouldLoseOrRefuseALoadIsNamed(
      String suffix, int partitions, String key, String value, String fault) throws Exception {
    String name = settings.prefix() + "." + suffix;
    NewTopic wrong = new NewTopic(name, partitions, (short) 1).configs(Map.of(key, value));
    admin.createTopics(List.of(wrong)).all().get();
    awaitListed(name, true);

    assertThatThrownBy(() -> topics.ensure(EAST, THREE))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("Topic " + name + ":", fault);
  }

  @Test
  void layoutThatTheClusterCannotGiveIsReported() {
    TopicLayout copies = new TopicLayout(3, Optional.of((short) 3), Duration.ofDays(1));
    assertThatThrownBy(() -> topics.create(EAST, copies))
        .hasMessageContainingAll("replication factor", settings.loadsTopic() + " is missing");
  }

  @Test
  void loadsTopicThatIsMadeAgainHasAnotherId() throws Exception {
    topics.create(List.of(), THREE);
    try (var producer = Clients.statusProducer(settings)) {
      producer.send(new ProducerRecord<>(settings.loadsTopic(), new byte[1])).get();
    }
    Topics.LoadsEnd before = topics.loadsEnd();
    admin.deleteTopics(List.of(settings.loadsTopic())).all().get();
    awaitListed(settings.loadsTopic(), false);

    topics.create(List.of(), THREE);

    assertThat(List.of(before.offset(), topics.loadsEnd().offset())).containsExactly(1L, 0L);
    assertThat(topics.loadsEnd().topicId()).isNotEqualTo(before.topicId());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a b", "a/b", "größe"})
  void nameThatNoTopicCanHaveIsAUsageError(String connector) {
    assertThat(
            catchThrowableOfType(
                LoadException.class, () -> topics.create(List.of(connector), THREE)))
        .returns(ErrorCode.USAGE, LoadException::code);
  }
}

package io.pgchute.connector.rig;

import io.pgchute.testkit.TestKafka;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What an operator, retention or another application may do to the shared broker's topics. */
public final class Broker {
  private static final Map<String, Object> SETTINGS =
      Map.of("bootstrap.servers", TestKafka.bootstrapServers());
  private static final Admin ADMIN = Admin.create(SETTINGS);

  private Broker() {}

  /** How many records the topic has ever been sent. */
  public static long records(String topic) throws Exception {
    return ends(topic).values().stream().mapToLong(Long::longValue).sum();
  }

  /** Deletes every record, as retention would. */
  public static void expire(String topic) throws Exception {
    Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
    ends(topic).forEach((partition, end) -> all.put(partition, RecordsToDelete.beforeOffset(end)));
    ADMIN.deleteRecords(all).all().get();
  }

  /** Returns once the broker no longer knows the topics as they were. */
  public static void delete(String... topics) throws Exception {
    List<Uuid> ids =
        ADMIN.describeTopics(List.of(topics)).allTopicNames().get().values().stream()
            .map(TopicDescription::topicId)
            .toList();
    ADMIN.deleteTopics(List.of(topics)).all().get();
    Loads.await()
        .until(
            () ->
                ADMIN.listTopics().listings().get().stream()
                    .noneMatch(topic -> ids.contains(topic.topicId())));
  }

  public static Set<String> topics() throws Exception {
    return ADMIN.listTopics().names().get();
  }

  public static void growTo(int partitions, String topic) throws Exception {
    ADMIN.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions))).all().get();
    Loads.await().ignoreExceptions().until(() -> ends(topic).size() == partitions);
  }

  /** Forgets a stopped connector's offsets, as Connect's DELETE on them does. */
  public static void resetOffsets(String connector) {
    Loads.await()
        .ignoreException(ExecutionException.class)
        .untilAsserted(
            () -> ADMIN.deleteConsumerGroups(List.of("connect-" + connector)).all().get());
  }

  /** Sends each value to every partition. */
  public static void send(String topic, byte[]... values) throws Exception {
    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(SETTINGS, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (TopicPartition partition : ends(topic).keySet()) {
        for (byte[] value : values) {
          producer
              .send(new ProducerRecord<>(topic, partition.partition(), new byte[1], value))
              .get();
        }
      }
    }
  }

  private static Map<TopicPartition, Long> ends(String topic) throws Exception {
    Map<TopicPartition, OffsetSpec> query = new HashMap<>();
    ADMIN
        .describeTopics(List.of(topic))
        .allTopicNames()
        .get()
        .get(topic)
        .partitions()
        .forEach(
            info -> query.put(new TopicPartition(topic, info.partition()), OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    ADMIN.listOffsets(query).all().get().forEach((key, end) -> ends.put(key, end.offset()));
    return ends;
  }
}

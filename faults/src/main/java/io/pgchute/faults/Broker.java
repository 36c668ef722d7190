package io.pgchute.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** The Kafka broker's process, and what the suite asks of its topics. */
final class Broker implements Service, AutoCloseable {
  static final String LOADS = "pgchute.loads";
  static final String CHUNKS = "pgchute.chunks";
  static final String BATCHES = "pgchute.batches.pgchute";

  private static final String NAME = "broker";
  private static final List<String> OPTIONS =
      List.of(
          "-Xms128m",
          "-Xmx384m",
          "-Dorg.slf4j.simpleLogger.showDateTime=true",
          "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
          "-Dorg.slf4j.simpleLogger.log.kafka=warn",
          "-Dorg.slf4j.simpleLogger.log.org.apache.kafka=warn");

  private final Path dir;
  private final Processes processes;
  private final int port;
  private final Admin admin;

  Broker(Path run, Processes processes) throws IOException {
    this.dir = run.resolve(NAME);
    this.processes = processes;
    this.port = Ports.lasting();
    this.admin =
        Admin.create(
            Map.of(
                "bootstrap.servers", address(),
                "reconnect.backoff.max.ms", 200,
                "retry.backoff.max.ms", 200));
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void launch() throws IOException {
    Jvm jvm =
        new Jvm(System.getProperty("java.class.path"), OPTIONS, dir.resolveSibling("broker.log"));
    processes.start(
        NAME, () -> jvm.launch(BrokerMain.class.getName(), dir.toString(), Integer.toString(port)));
  }

  @Override
  public void kill() throws IOException {
    processes.kill(NAME);
  }

  boolean answers() throws ExecutionException, InterruptedException {
    return !admin.describeCluster().nodes().get().isEmpty();
  }

  /** How many messages a topic has ever had. */
  long written(String topic) throws ExecutionException, InterruptedException {
    return ends(topic).values().stream().mapToLong(Long::longValue).sum();
  }

  void deleteAll(String topic) throws ExecutionException, InterruptedException {
    Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
    ends(topic).forEach((partition, end) -> all.put(partition, RecordsToDelete.beforeOffset(end)));
    admin.deleteRecords(all).all().get();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Map<TopicPartition, Long> ends(String topic)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, OffsetSpec> query = new HashMap<>();
    for (TopicDescription found :
        admin.describeTopics(List.of(topic)).allTopicNames().get().values()) {
      found
          .partitions()
          .forEach(p -> query.put(new TopicPartition(topic, p.partition()), OffsetSpec.latest()));
    }
    Map<TopicPartition, Long> ends = new HashMap<>();
    admin
        .listOffsets(query)
        .all()
        .get()
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }
}

package io.pgchute.testkit;

import io.pgchute.stack.EmbeddedBroker;
import org.jspecify.annotations.Nullable;
import org.testcontainers.kafka.KafkaContainer;

/** A real broker that the whole JVM shares. It creates no topic unasked. */
public final class TestKafka {
  private static final String IMAGE = "apache/kafka:4.1.0";

  private static @Nullable String address;

  private TestKafka() {}

  /** Starts the broker on first use. */
  public static synchronized String bootstrapServers() {
    if (address == null) {
      address = Docker.ANSWERS ? container() : embedded();
    }
    return address;
  }

  private static String embedded() {
    return Scratch.untilExit("kafka", dir -> EmbeddedBroker.start(dir, 0), EmbeddedBroker::close)
        .bootstrapServers();
  }

  private static String container() {
    KafkaContainer broker =
        new KafkaContainer(IMAGE).withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
    broker.start();
    return broker.getBootstrapServers();
  }
}

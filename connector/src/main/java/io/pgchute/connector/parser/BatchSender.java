package io.pgchute.connector.parser;

import io.pgchute.connector.config.SinkSettings;
import io.pgchute.core.result.LoadException;
import io.pgchute.topics.Clients;
import io.pgchute.topics.TopicLayout;
import io.pgchute.topics.Topics;
import io.pgchute.topics.message.Message;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends batches without waiting for the broker. One that is refused is logged, and is a miss. */
final class BatchSender implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BatchSender.class);
  private static final long PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

  private final SinkSettings settings;
  private final String topic;
  private @Nullable Producer<byte[], byte[]> producer;
  private volatile long failedAt = System.nanoTime() - PAUSE_NANOS;

  BatchSender(SinkSettings settings) {
    this.settings = settings;
    this.topic = settings.kafka().batchesTopic(settings.name());
  }

  /** A batch gets its chunk's partition and timestamp, which is how the coordinator finds it. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets every failure.
  void send(int partition, @Nullable Long timestamp, Message batch) {
    // A send can block for a while, and a task that does so for every chunk loses its partitions.
    if (isPaused()) {
      return;
    }
    try {
      Producer<byte[], byte[]> open = producer();
      batch.forEachPart(
          value ->
              open.send(
                  new ProducerRecord<>(topic, partition, timestamp, null, value),
                  (stored, failure) -> failed(failure)));
    } catch (KafkaException | LoadException e) {
      failed(e);
    }
  }

  @Override
  public void close() {
    if (producer != null) {
      Clients.close(producer);
    }
  }

  private Producer<byte[], byte[]> producer() {
    if (producer == null) {
      // Or the broker might make the topic with one partition.
      try (Topics topics = new Topics(settings.kafka())) {
        topics.create(List.of(settings.name()), TopicLayout.DEFAULT);
      }
      producer = Clients.cacheProducer(settings.kafka());
    }
    return producer;
  }

  private boolean isPaused() {
    return System.nanoTime() - failedAt < PAUSE_NANOS;
  }

  private void failed(@Nullable Exception failure) {
    if (failure != null && !isPaused()) {
      failedAt = System.nanoTime();
      LOG.warn(
          "Batches do not reach {}, so the coordinator parses: {}", topic, failure.getMessage());
    }
  }
}

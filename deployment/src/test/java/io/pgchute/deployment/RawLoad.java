package io.pgchute.deployment;

import static org.awaitility.Awaitility.await;

import io.pgchute.core.input.FileSource;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.pipeline.Piece;
import io.pgchute.core.pipeline.SourceFeed;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.Clients;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.client.KafkaRoute;
import io.pgchute.topics.message.ChunkMessage;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Message;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Spread;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A load written straight to the topics, with a spec that no publisher has checked. */
final class RawLoad {
  private RawLoad() {}

  /** Sends a file of one chunk, and waits for the outcome. */
  static LoadResult run(KafkaSettings kafka, Path file, String spec) throws Exception {
    Load load =
        new Load(
            UUID.randomUUID(), LoadSpec.forTable("any"), List.of(FileSource.of(file, "rows.csv")));
    try (SourceFeed feed = new SourceFeed(load);
        Producer<byte[], byte[]> producer = Clients.reliableProducer(kafka);
        KafkaRoute route = new KafkaRoute(kafka, List.of())) {
      UUID attempt = UUID.randomUUID();
      Request request =
          new Request(JsonObject.parse(spec), load.fileNames(), List.of(), Instant.now(), null);
      Piece.Raw piece = feed.next();
      Message chunk =
          new ChunkMessage(request.spec(), List.of(), piece.head(), piece.chunk())
              .toMessage(load.id(), attempt);
      List<byte[]> parts = new ArrayList<>();
      chunk.forEachPart(parts::add);
      int partitions = producer.partitionsFor(kafka.chunksTopic()).size();
      int partition = chunk.place().partition(attempt, partitions);
      long offset = send(producer, kafka.chunksTopic(), partition, parts.get(0));
      if (feed.next() != null) {
        throw new IllegalArgumentException(file + " has more than one chunk.");
      }
      Spread spread = new Spread(partitions, Map.of(partition, new Spread.Range(offset, offset)));
      Control.Seal seal =
          new Control.Seal(load.id(), attempt, request, feed.manifest().orElseThrow(), spread);
      send(producer, kafka.loadsTopic(), 0, seal.toBytes());
      return await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () -> route.status(load.id()).orElseThrow(),
              result -> result.state() != LoadState.PENDING);
    }
  }

  private static long send(
      Producer<byte[], byte[]> producer, String topic, int partition, byte[] value)
      throws Exception {
    return producer.send(new ProducerRecord<>(topic, partition, null, value)).get().offset();
  }
}

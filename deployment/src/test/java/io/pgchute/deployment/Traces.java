package io.pgchute.deployment;

import io.pgchute.topics.Clients;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Everything that a site has written down, for a search for secrets. */
final class Traces {
  private Traces() {}

  /** The text of each place, by its name: the worker's log, its REST API, and every topic. */
  static Map<String, String> of(Site site) {
    Map<String, String> places = new TreeMap<>(topics(site));
    site.rest()
        .get("/connectors")
        .forEach(
            name -> {
              for (String part : List.of("", "/config", "/tasks", "/status")) {
                String path = "/connectors/" + name.asText() + part;
                places.put(path, site.rest().get(path).toString());
              }
            });
    places.put("ledger", site.database.rows("select l::text from pgchute.loads l").toString());
    places.put("log", site.worker.log());
    return places;
  }

  /** The names of the places that hold a text. */
  static List<String> holding(String text, Map<String, String> places) {
    return places.keySet().stream().filter(name -> places.get(name).contains(text)).toList();
  }

  private static Map<String, String> topics(Site site) {
    Map<String, String> topics = new TreeMap<>();
    try (Consumer<byte[], ByteBuffer> consumer = Clients.consumer(site.topics("any"), 10)) {
      List<TopicPartition> all =
          consumer.listTopics().values().stream()
              .flatMap(List::stream)
              .map(info -> new TopicPartition(info.topic(), info.partition()))
              .toList();
      consumer.assign(all);
      consumer.seekToBeginning(all);
      Map<TopicPartition, Long> ends = consumer.endOffsets(all);
      while (all.stream().anyMatch(part -> consumer.position(part) < ends.get(part))) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          ByteBuffer value = record.value() == null ? ByteBuffer.allocate(0) : record.value();
          String text = StandardCharsets.ISO_8859_1.decode(value).toString();
          topics.merge(record.topic(), text, String::concat);
        }
      }
    }
    return topics;
  }
}

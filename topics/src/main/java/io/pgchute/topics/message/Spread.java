package io.pgchute.topics.message;

import io.pgchute.core.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where an attempt's chunks lie in the chunks topic.
 *
 * @param partitions how many they were dealt to, whatever the topic has now
 * @param ranges by partition, for those that got any
 * @param writers null where one publisher wrote all the streams
 */
public record Spread(int partitions, Map<Integer, Range> ranges, @Nullable Writers writers) {
  /** The offsets of the first and the last record. Other loads' records may lie between. */
  public record Range(long first, long last) {
    public Range including(Range other) {
      return new Range(Math.min(first, other.first), Math.max(last, other.last));
    }
  }

  public Spread {
    ranges = Map.copyOf(ranges);
    if (partitions < 1 || ranges.keySet().stream().anyMatch(p -> p < 0 || p >= partitions)) {
      throw new IllegalArgumentException("a partition is out of range");
    }
    if (ranges.values().stream().anyMatch(range -> range.first < 0 || range.last < range.first)) {
      throw new IllegalArgumentException("an offset is out of range");
    }
    if (writers != null && writers.count() > partitions) {
      throw new IllegalArgumentException("each writer needs a partition");
    }
  }

  public Spread(int partitions, Map<Integer, Range> ranges) {
    this(partitions, ranges, null);
  }

  /** The partition of a place's chunk, and of its batch. */
  public int partitionOf(UUID attempt, Place place) {
    return writers == null
        ? place.partition(attempt, partitions)
        : writers.partitionOf(attempt, place, partitions);
  }

  void requireWritersFor(int streams) {
    if (writers != null && writers.ofStreams().size() != streams) {
      throw new IllegalArgumentException("each stream needs one writer");
    }
  }

  JsonObject toJson() {
    JsonObject json =
        new JsonObject()
            .put("partitions", partitions)
            .put(
                "ranges",
                new TreeMap<>(ranges)
                    .entrySet().stream()
                        .map(
                            range ->
                                new JsonObject()
                                    .put("partition", range.getKey())
                                    .put("first", range.getValue().first)
                                    .put("last", range.getValue().last))
                        .toList());
    return writers == null ? json : json.put("writers", writers.toJson());
  }

  static Spread fromJson(JsonObject json) {
    Map<Integer, Range> ranges = new LinkedHashMap<>();
    for (JsonObject range : json.objects("ranges")) {
      ranges.put(
          range.smallInteger("partition"),
          new Range(range.integer("first"), range.integer("last")));
    }
    return new Spread(
        json.smallInteger("partitions"),
        ranges,
        json.has("writers") ? Writers.fromJson(json.object("writers")) : null);
  }
}

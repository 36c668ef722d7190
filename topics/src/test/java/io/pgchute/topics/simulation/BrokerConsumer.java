package io.pgchute.topics.simulation;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Serves the modelled topics to the product's readers. A poll brings any number of records. */
final class BrokerConsumer extends MockConsumer<byte[], ByteBuffer> {
  private static final int MAX_POLLS = 100_000;

  private final Schedule schedule;
  private final Broker broker;
  private int polls;

  BrokerConsumer(Schedule schedule, Broker broker) {
    super("none");
    this.schedule = schedule;
    this.broker = broker;
  }

  @Override
  public ConsumerRecords<byte[], ByteBuffer> poll(Duration timeout) {
    Invariant.LIVENESS.require(polls++ < MAX_POLLS, "A reader", "polls without end");
    if (schedule.strikes(Event.FETCH_FAILS)) {
      throw new TimeoutException();
    }
    List<TopicPartition> active = new ArrayList<>(assignment());
    active.removeAll(paused());
    active.sort(Comparator.comparingInt(TopicPartition::partition));
    for (TopicPartition name : active) {
      if (position(name) < broker.partition(name).beginning) {
        throw new OffsetOutOfRangeException(Map.of(name, position(name)));
      }
    }
    Map<TopicPartition, List<ConsumerRecord<byte[], ByteBuffer>>> fetched = new HashMap<>();
    active.forEach(name -> fetched.put(name, fetch(name)));
    return new ConsumerRecords<>(fetched, Map.of());
  }

  @Override
  public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> names) {
    return offsets(names, partition -> partition.beginning);
  }

  @Override
  public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> names) {
    return offsets(names, partition -> partition.records.size());
  }

  @Override
  public Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times) {
    Map<TopicPartition, OffsetAndTimestamp> found = new HashMap<>();
    times.forEach(
        (name, time) -> {
          Broker.Partition partition = broker.partition(name);
          IntStream.range(partition.beginning, partition.records.size())
              .filter(offset -> partition.records.get(offset).timestamp() >= time)
              .findFirst()
              .ifPresent(offset -> found.put(name, new OffsetAndTimestamp(offset, time)));
        });
    return found;
  }

  @Override
  public List<PartitionInfo> partitionsFor(String topic) {
    return IntStream.range(0, broker.partitions)
        .mapToObj(partition -> new PartitionInfo(topic, partition, null, null, null))
        .toList();
  }

  private List<ConsumerRecord<byte[], ByteBuffer>> fetch(TopicPartition name) {
    List<Broker.Stored> stored = broker.partition(name).records;
    int from = (int) position(name);
    int to = schedule.chance(3) ? Math.min(stored.size(), from + schedule.below(3)) : stored.size();
    List<ConsumerRecord<byte[], ByteBuffer>> records = new ArrayList<>();
    for (int offset = from; offset < to; offset++) {
      ByteBuffer value = ByteBuffer.wrap(stored.get(offset).value());
      records.add(new ConsumerRecord<>(name.topic(), name.partition(), offset, null, value));
    }
    seek(name, to);
    return records;
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> names, ToIntFunction<Broker.Partition> which) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    names.forEach(name -> offsets.put(name, (long) which.applyAsInt(broker.partition(name))));
    return offsets;
  }
}

package io.pgchute.topics.read;

import io.pgchute.topics.message.Envelope;
import io.pgchute.topics.message.Place;
import io.pgchute.topics.message.UnreadableMessage;
import io.pgchute.topics.protocol.Window;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads one attempt's messages from a partitioned topic. Invariant 8, bounded memory: partitions
 * that are ahead are paused, and never the one that is waited for.
 */
final class AttemptReader {
  private static final long PARTITION_BYTES = 2L << 20;
  private static final long TOTAL_BYTES = 16L << 20;

  private final Consumer<byte[], ByteBuffer> consumer;
  private final String topic;
  private final Map<Integer, Window> windows = new HashMap<>();
  private final Map<Integer, Long> ends = new HashMap<>();

  /** Starts each partition at its offset. Like every method, it may throw a KafkaException. */
  AttemptReader(
      Consumer<byte[], ByteBuffer> consumer,
      String topic,
      UUID attempt,
      Map<Integer, Long> starts) {
    this.consumer = consumer;
    this.topic = topic;
    consumer.assign(starts.keySet().stream().map(this::named).toList());
    starts.forEach(
        (partition, offset) -> {
          windows.put(partition, new Window(attempt));
          consumer.seek(named(partition), offset);
        });
  }

  /** Reads no further in a partition than up to this offset, exclusive. */
  void endAt(int partition, long offset) {
    ends.merge(partition, offset, Math::min);
  }

  /** Passes over what lies before an offset, unless that has been read already. */
  void skipTo(int partition, long offset) {
    if (windows.containsKey(partition) && consumer.position(named(partition)) < offset) {
      consumer.seek(named(partition), offset);
    }
  }

  /** What has been read for a place. A partition that is read to its end has passed them all. */
  Window.Found take(int partition, Place place) {
    Window window = windows.get(partition);
    if (window == null) {
      return new Window.Passed();
    }
    Window.Found found = window.take(place);
    return found instanceof Window.NotYet && isAtEnd(partition) ? new Window.Passed() : found;
  }

  /** Reads on, for the sake of one partition above all. Returns whether anything came. */
  boolean poll(int awaited, Duration time) {
    long total = windows.values().stream().mapToLong(Window::bytes).sum();
    windows.forEach(
        (partition, window) -> {
          boolean room = total < TOTAL_BYTES && window.bytes() < PARTITION_BYTES;
          if ((room || (partition == awaited && window.bytes() == 0)) && !isAtEnd(partition)) {
            consumer.resume(List.of(named(partition)));
          } else {
            consumer.pause(List.of(named(partition)));
          }
        });
    boolean any = false;
    try {
      for (ConsumerRecord<byte[], ByteBuffer> record : consumer.poll(time)) {
        add(record);
        any = true;
      }
    } catch (OffsetOutOfRangeException e) {
      moveIntoRange(e.offsetOutOfRangePartitions());
    }
    return any;
  }

  private void add(ConsumerRecord<byte[], ByteBuffer> record) {
    try {
      Envelope envelope = Envelope.read(record.value());
      Objects.requireNonNull(windows.get(record.partition()))
          .add(envelope, record.value(), record.offset());
    } catch (UnreadableMessage e) {
      Strays.report(topic, record.partition(), record.offset(), e);
    }
  }

  /** What was deleted shows as a gap in the places, which the caller never passes in silence. */
  private void moveIntoRange(Map<TopicPartition, Long> lost) {
    Map<TopicPartition, Long> firsts = consumer.beginningOffsets(lost.keySet());
    Map<TopicPartition, Long> lasts = consumer.endOffsets(lost.keySet());
    lost.forEach(
        (partition, offset) -> {
          long first = Objects.requireNonNull(firsts.get(partition));
          long last = Objects.requireNonNull(lasts.get(partition));
          consumer.seek(partition, Math.max(first, Math.min(offset, last)));
          ends.computeIfPresent(partition.partition(), (key, end) -> Math.min(end, last));
        });
  }

  private boolean isAtEnd(int partition) {
    Long end = ends.get(partition);
    return end != null && consumer.position(named(partition)) >= end;
  }

  private TopicPartition named(int partition) {
    return new TopicPartition(topic, partition);
  }
}

package io.pgchute.topics.simulation;

import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Message;
import io.pgchute.topics.message.Parts;
import io.pgchute.topics.message.Status;
import io.pgchute.topics.message.UnreadableMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/** The topics. Whatever is in them has been through the real encoding. */
final class Broker {
  static final KafkaSettings NAMES = new KafkaSettings(Map.of(), "sim");

  record Stored(byte[] value, long timestamp) {}

  /** A record's offset is its index, and those before {@code beginning} have expired. */
  static final class Partition {
    final List<Stored> records = new ArrayList<>();
    int beginning;
  }

  /** Empty where a message cannot be read. */
  final List<Optional<Control>> loads = new ArrayList<>();

  final List<Status.Outcome> status = new ArrayList<>();
  final int partitions;
  private final Schedule schedule;
  private final Map<TopicPartition, Partition> bulk = new HashMap<>();

  Broker(Schedule schedule) {
    this.schedule = schedule;
    this.partitions = 1 + schedule.below(3);
  }

  Partition partition(TopicPartition name) {
    return bulk.computeIfAbsent(name, key -> new Partition());
  }

  Partition chunks(int partition) {
    return partition(new TopicPartition(NAMES.chunksTopic(), partition));
  }

  Partition batches(String connector, int partition) {
    return partition(new TopicPartition(NAMES.batchesTopic(connector), partition));
  }

  /** The records of a message, of which some travel in parts. */
  List<byte[]> recordsOf(Message message) {
    int partBytes = schedule.chance(4) ? 150 + schedule.below(200) : Message.PART_BYTES;
    return Parts.cut(message, partBytes, schedule.id().getMostSignificantBits());
  }

  void appendToLoads(byte[] value) {
    try {
      Control message = Control.read(ByteBuffer.wrap(value));
      schedule.trace("offset", loads.size(), message.getClass().getSimpleName(), message.loadId());
      loads.add(Optional.of(message));
    } catch (UnreadableMessage e) {
      loads.add(Optional.empty());
    }
  }

  void publish(Status.Outcome outcome) {
    try {
      status.add((Status.Outcome) Status.read(ByteBuffer.wrap(outcome.toBytes())));
    } catch (UnreadableMessage e) {
      throw new AssertionError(e);
    }
  }
}

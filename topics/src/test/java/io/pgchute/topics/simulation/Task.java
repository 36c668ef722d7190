package io.pgchute.topics.simulation;

import io.pgchute.core.batch.Batch;
import io.pgchute.topics.message.Assembler;
import io.pgchute.topics.message.BatchMessage;
import io.pgchute.topics.message.ChunkMessage;
import io.pgchute.topics.message.Envelope;
import io.pgchute.topics.message.Message;
import io.pgchute.topics.message.UnreadableMessage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** One partition's parser, as {@code ParserTask}, with a producer that promises nothing. */
final class Task implements Schedule.Actor {
  private final Site site;
  private final Schedule schedule;
  private final Broker.Partition chunks;
  private final List<Broker.Stored> batches;
  private Assembler assembler = new Assembler();
  private int position;

  Task(Site site, int partition) {
    this.site = site;
    this.schedule = site.schedule();
    this.chunks = site.broker().chunks(partition);
    this.batches = site.broker().batches(site.connector(), partition).records;
  }

  @Override
  public boolean step() {
    if (schedule.strikes(Event.TASK_OFFSET_RESET)) {
      position = schedule.below(chunks.records.size() + 1);
      assembler = new Assembler();
    }
    position = Math.max(position, chunks.beginning);
    if (position < chunks.records.size()) {
      Broker.Stored record = chunks.records.get(position);
      batchFor(ByteBuffer.wrap(record.value()))
          .map(site.broker()::recordsOf)
          .orElse(List.of())
          .forEach(value -> send(new Broker.Stored(value, record.timestamp())));
      position++;
    }
    return true;
  }

  private Optional<Message> batchFor(ByteBuffer value) {
    try {
      Envelope envelope = Envelope.read(value);
      Optional<Message> whole = assembler.add(envelope, value);
      if (whole.isEmpty()) {
        return whole;
      }
      if (schedule.strikes(Event.TASK_CANNOT_PLAN)) {
        return Optional.of(BatchMessage.none(envelope));
      }
      ChunkMessage chunk = ChunkMessage.of(whole.get());
      String table = site.inputs().get(envelope.loadId()).table;
      Batch batch = Parsing.parse(chunk.chunk(), site.database().definition(table));
      return Optional.of(
          new BatchMessage(chunk.head(), batch, position)
              .toMessage(envelope.loadId(), envelope.attempt()));
    } catch (UnreadableMessage e) {
      return Optional.empty();
    }
  }

  private void send(Broker.Stored part) {
    if (schedule.strikes(Event.BATCH_PART_OVERTAKEN)) {
      schedule.later(() -> batches.add(part));
    } else if (!schedule.strikes(Event.BATCH_PART_LOST)) {
      batches.add(part);
    }
    if (schedule.strikes(Event.BATCH_PART_REPEATED)) {
      schedule.later(() -> batches.add(part));
    }
  }
}

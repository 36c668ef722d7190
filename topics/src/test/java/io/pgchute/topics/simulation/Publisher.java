package io.pgchute.topics.simulation;

import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.Content;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.seal.Manifest;
import io.pgchute.core.seal.StreamSummary;
import io.pgchute.core.seal.Tally;
import io.pgchute.topics.message.ChunkMessage;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Message;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Spread;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;

/** A bridge's attempt at a load, as {@code Publication} makes it, and its wait for the outcome. */
final class Publisher implements Schedule.Actor {
  private final Schedule schedule;
  private final Broker broker;
  private final Input input;
  private final UUID attempt;
  private final Request request;
  private final Queue<Runnable> sends = new ArrayDeque<>();
  private final Map<Integer, Spread.Range> ranges = new HashMap<>();
  private int statusOffset;

  Publisher(Schedule schedule, Broker broker, Input input) {
    this.schedule = schedule;
    this.broker = broker;
    this.input = input;
    this.attempt = schedule.id();
    this.request = input.request(schedule.now(), List.of());
    this.statusOffset = broker.status.size();
    input.publishers++;

    sends.add(() -> broker.appendToLoads(new Control.Begin(input.id, attempt, request).toBytes()));
    List<StreamSummary> streams = new ArrayList<>();
    for (int stream = 0; stream < input.files.size(); stream++) {
      streams.add(split(stream));
    }
    sends.add(() -> seal(new Manifest(streams, null)));
  }

  @Override
  public boolean step() {
    boolean goesOn = !schedule.strikes(Event.BRIDGE_KILLED) && proceed();
    input.publishers -= goesOn ? 0 : 1;
    return goesOn;
  }

  private boolean proceed() {
    while (statusOffset < broker.status.size()) {
      if (broker.status.get(statusOffset++).result().loadId().equals(input.id)) {
        input.answered = true;
        return giveUp();
      }
    }
    if (sends.isEmpty()) {
      return true;
    }
    Runnable send = sends.remove();
    if (schedule.strikes(Event.SEND_LOST)) {
      boolean unnoticed = !schedule.keeps(Rule.SEAL_ONLY_WHAT_WAS_ACKNOWLEDGED) && !sends.isEmpty();
      return unnoticed || giveUp();
    }
    if (schedule.strikes(Event.SEND_LANDS_LATE)) {
      schedule.later(send);
      return giveUp();
    }
    send.run();
    return true;
  }

  private boolean giveUp() {
    if (!sends.isEmpty()) {
      broker.appendToLoads(new Control.Abort(input.id, attempt, request).toBytes());
    }
    return false;
  }

  /** Each attempt cuts the file in other places, so chunks of two would never add up. */
  private StreamSummary split(int stream) {
    List<String> rows = input.files.get(stream);
    StreamHead head =
        new StreamHead(request.files().get(stream), Dialect.CSV, List.of(), List.of());
    Tally tally = Tally.EMPTY;
    while (tally.records() < rows.size()) {
      int from = (int) tally.records();
      List<String> some = rows.subList(from, Math.min(rows.size(), from + 1 + schedule.below(3)));
      Chunk chunk = new Chunk(stream, tally.chunks(), from + 1, 0, some.size(), Parsing.text(some));
      tally = tally.plus(ChunkStamp.of(chunk));
      send(new ChunkMessage(request.spec(), List.of(), head, chunk).toMessage(input.id, attempt));
    }
    return new StreamSummary(head.name(), tally, new Content(tally.bytes(), "hash"), 1, List.of());
  }

  private void send(Message chunk) {
    int partition = chunk.place().partition(attempt, broker.partitions);
    List<byte[]> values = broker.recordsOf(chunk);
    if (schedule.strikes(Event.CHUNK_DAMAGED)) {
      byte[] last = values.get(values.size() - 1);
      last[last.length - 1] = '?';
      input.lostChunks = true;
    }
    values.forEach(value -> sends.add(() -> store(partition, value)));
  }

  private void store(int partition, byte[] value) {
    List<Broker.Stored> records = broker.chunks(partition).records;
    ranges.merge(
        partition, new Spread.Range(records.size(), records.size()), Spread.Range::including);
    records.add(new Broker.Stored(value, schedule.now()));
  }

  private void seal(Manifest manifest) {
    Spread spread = new Spread(broker.partitions, ranges);
    broker.appendToLoads(new Control.Seal(input.id, attempt, request, manifest, spread).toBytes());
  }
}

package io.pgchute.topics.simulation;

import io.pgchute.core.seal.Manifest;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Envelope;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Spread;
import io.pgchute.topics.message.UnreadableMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The faults that come from outside: from Connect, from retention, and from people. */
final class Mishaps {
  private final Site site;
  private final Schedule schedule;
  private final Broker broker;
  private final Database database;
  private final List<Coordinator> coordinators = new ArrayList<>();

  Mishaps(Site site) {
    this.site = site;
    this.schedule = site.schedule();
    this.broker = site.broker();
    this.database = site.database();
  }

  void startCoordinator() {
    coordinators.removeIf(Coordinator::isDead);
    if (coordinators.size() == 2) {
      coordinators.remove(0).kill();
    }
    Coordinator coordinator = new Coordinator(site);
    coordinators.add(coordinator);
    schedule.start(coordinator);
  }

  void strike() {
    boolean unattended = coordinators.stream().allMatch(Coordinator::isSilent);
    int rounds = schedule.isDelicate() || unattended ? 6 : schedule.chance(4) ? 1 : 0;
    for (int round = 0; round < rounds; round++) {
      strikeCoordinators();
      strikeDatabase();
      strikeTopics();
    }
  }

  private void strikeCoordinators() {
    if (schedule.strikes(Event.COORDINATOR_KILLED)) {
      schedule.oneOf(coordinators).kill();
      startCoordinator();
    }
    if (schedule.strikes(Event.COORDINATOR_FROZEN)) {
      schedule.oneOf(coordinators).freeze(schedule.below(300));
    }
    if (schedule.strikes(Event.SECOND_COORDINATOR)) {
      startCoordinator();
    }
  }

  private void strikeDatabase() {
    if (schedule.strikes(Event.TABLE_ALTERED)) {
      database.alterUnlessLocked(schedule.oneOf(Input.TABLES));
    }
    if (schedule.strikes(Event.SETTLED_OFFSET_RESET)) {
      Database.LeaseRow row = database.lease;
      int earlier = schedule.below((int) row.settledOffset() + 1);
      database.lease = new Database.LeaseRow(row.epoch(), row.holder(), row.beat(), earlier);
      database.end(session -> true);
    }
    if (schedule.strikes(Event.BACKUP)) {
      database.backUp();
    }
    // Only once: a second restore could recall an outcome that was on its way during the first.
    if (database.incarnation() == 0
        && !database.ledger.isEmpty()
        && schedule.strikes(Event.RESTORE)) {
      database.restore(schedule.chance(2));
    }
  }

  private void strikeTopics() {
    if (schedule.strikes(Event.CANCEL)) {
      Input input = schedule.oneOf(List.copyOf(site.inputs().values()));
      Request request = schedule.chance(3) ? Request.unknown() : input.request(0, List.of());
      input.cancelAsked = true;
      broker.appendToLoads(new Control.Cancel(input.id, request).toBytes());
    }
    if (schedule.strikes(Event.FOREIGN_MESSAGE)) {
      sendForeignMessages();
    }
    if (schedule.strikes(Event.BATCHES_EXPIRE)) {
      expire(broker.batches(site.connector(), schedule.below(broker.partitions)));
    }
    if (schedule.strikes(Event.CHUNKS_EXPIRE)) {
      expire(broker.chunks(schedule.below(broker.partitions))).forEach(this::markLost);
    }
  }

  private void sendForeignMessages() {
    byte[] junk = {1, 2, 3};
    int partition = schedule.below(broker.partitions);
    broker.chunks(partition).records.add(new Broker.Stored(junk, schedule.now()));
    broker
        .batches(site.connector(), partition)
        .records
        .add(new Broker.Stored(junk, schedule.now()));
    Request request = site.inputs().values().iterator().next().request(0, List.of("another"));
    Manifest empty = new Manifest(List.of(), null);
    broker.appendToLoads(
        new Control.Seal(schedule.id(), schedule.id(), request, empty, new Spread(1, Map.of()))
            .toBytes());
    broker.appendToLoads(junk);
  }

  private List<Broker.Stored> expire(Broker.Partition partition) {
    partition.beginning += schedule.below(partition.records.size() - partition.beginning + 1);
    return partition.records.subList(0, partition.beginning);
  }

  private void markLost(Broker.Stored chunk) {
    try {
      site.inputs().get(Envelope.read(ByteBuffer.wrap(chunk.value())).loadId()).lostChunks = true;
    } catch (UnreadableMessage e) {
      // A foreign message is no loss.
    }
  }
}

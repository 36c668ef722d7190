package io.pgchute.topics.simulation;

import io.pgchute.core.result.LoadResult;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.protocol.LoadQueue;
import io.pgchute.topics.protocol.Recipient;
import io.pgchute.topics.protocol.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The calls of the connector's {@code Term} and {@code Runs}, in their order, on the real queue.
 */
final class Term {
  final Coordinator coordinator;
  final long epoch;
  final int incarnation;

  private final Site site;
  private final Schedule schedule;
  private final Database database;
  private final Database.Session control;
  private final LoadQueue queue;
  private final Map<UUID, Run> running = new LinkedHashMap<>();
  private final Set<UUID> tried = new HashSet<>();
  private final int lag;
  private Database.LeaseRow lease;
  private int position;
  private boolean holds = true;
  private Runnable next = this::catchUp;

  Term(Coordinator coordinator) {
    this.coordinator = coordinator;
    this.site = coordinator.site;
    this.schedule = site.schedule();
    this.database = site.database();
    this.lease = database.lease;
    this.epoch = lease.epoch();
    this.incarnation = database.incarnation();
    this.control = database.open(epoch, null);
    this.lag = schedule.chance(3) ? 6 : 1;
    this.position = (int) lease.settledOffset();
    this.queue =
        new LoadQueue(new Recipient(site.connector(), List.of()), 1 + schedule.below(3), position);
  }

  /** Returns false once the lease is lost. An outage is thrown. */
  boolean step() {
    next.run();
    return holds;
  }

  void stop() {
    running.values().forEach(Run::stop);
    control.cut();
  }

  private void catchUp() {
    endOlderSessions();
    if (schedule.keeps(Rule.READ_TO_THE_END_FIRST)) {
      read(site.broker().loads.size());
    }
    next = this::recall;
  }

  private void recall() {
    if (schedule.keeps(Rule.RECALL_OUTCOMES)) {
      site.broker().status.forEach(queue::recall);
    }
    next = this::choose;
  }

  private void choose() {
    for (Run run : List.copyOf(running.values())) {
      if (run.hasEnded()) {
        running.remove(run.loadId);
        if (run.isSettled()) {
          tried.remove(run.loadId);
          queue.settled(run.loadId);
        } else {
          queue.stopped(run.loadId);
        }
      }
    }
    List<Work> ready = queue.start();
    long offset =
        schedule.keeps(Rule.STORE_ONLY_THE_SETTLED_OFFSET) ? queue.settledOffset() : position;
    boolean due = schedule.chance(10);
    control.use();
    if (due || !ready.isEmpty() || offset != lease.settledOffset()) {
      holds = renew(offset);
    }
    if (holds && due) {
      endOlderSessions();
    }
    next = () -> launch(ready);
  }

  private boolean renew(long offset) {
    boolean same =
        incarnation == database.incarnation()
            || !schedule.keeps(Rule.RENEW_ONLY_IN_THE_SAME_DATABASE);
    if (!same || database.lease.holder() != coordinator || database.lease.beat() != lease.beat()) {
      return false;
    }
    if (offset > lease.settledOffset()) {
      site.judge().storesOffset(offset, database.ledger);
    }
    lease = new Database.LeaseRow(epoch, coordinator, lease.beat() + 1, offset);
    database.lease = lease;
    return true;
  }

  private void launch(List<Work> ready) {
    for (Work work : ready) {
      UUID loadId = work.message().loadId();
      if (!tried.add(loadId) && schedule.keeps(Rule.END_THE_LAST_TRY)) {
        control.use();
        database.end(session -> loadId.equals(session.loadId));
      }
      Run run = new Run(this, work);
      running.put(loadId, run);
      schedule.start(run);
      if (schedule.strikes(Event.FROZEN_AS_A_LOAD_STARTS)) {
        coordinator.freeze(schedule.below(100));
      }
    }
    follow();
  }

  private void follow() {
    next = this::choose;
    int fetched = schedule.chance(lag) ? schedule.below(6) : 0;
    for (UUID loadId : read(Math.min(site.broker().loads.size(), position + fetched))) {
      control.use();
      LoadResult outcome = database.ledger.get(loadId);
      if (outcome != null) {
        site.publish(outcome, database.incarnation());
      }
    }
  }

  /** Returns the loads that have begun. */
  private List<UUID> read(int end) {
    List<UUID> begun = new ArrayList<>();
    for (; position < end; position++) {
      Control message = site.broker().loads.get(position).orElse(null);
      if (message != null && queue.accept(position, message)) {
        schedule.note(Event.RUNNING_LOAD_CANCELLED);
        running.get(message.loadId()).stop();
      }
      if (message instanceof Control.Begin) {
        begun.add(message.loadId());
      }
    }
    queue.passOver(position - 1);
    return begun;
  }

  private void endOlderSessions() {
    control.use();
    if (schedule.keeps(Rule.END_OLDER_EPOCHS)) {
      database.end(session -> session.epoch < epoch);
    }
  }
}

package io.pgchute.topics.simulation;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.topics.message.Status;
import java.util.Map;
import java.util.UUID;

/** One connector with its database, and what it shares with the rest of the schedule. */
record Site(
    String connector,
    Schedule schedule,
    Broker broker,
    Map<UUID, Input> inputs,
    Judge judge,
    Database database) {

  static Site of(String connector, Schedule schedule, Broker broker, Map<UUID, Input> inputs) {
    Judge judge = new Judge(broker, inputs);
    return new Site(connector, schedule, broker, inputs, judge, new Database(schedule, judge));
  }

  /** Publishes an outcome that was read from this incarnation of the database. */
  void publish(LoadResult outcome, int incarnation) {
    if (schedule.strikes(Event.OUTCOME_NOT_SENT)) {
      throw new LoadException(ErrorCode.BROKER_UNREACHABLE, "No answer.");
    }
    broker.publish(new Status.Outcome(connector, outcome));
    // Nothing can hold a restored database to an outcome that was still on its way.
    if (incarnation == database.incarnation()) {
      judge.published(outcome);
    }
  }
}

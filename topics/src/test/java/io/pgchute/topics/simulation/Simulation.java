package io.pgchute.topics.simulation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One schedule: a few loads under faults, and then calm until all is settled. */
final class Simulation {
  private static final int MAX_CALM_STEPS = 50_000;

  final Schedule schedule;
  private final Broker broker;
  private final Map<UUID, Input> inputs = new LinkedHashMap<>();
  private final Site site;

  Simulation(long seed, Set<Rule> broken) {
    schedule = new Schedule(seed, broken);
    broker = new Broker(schedule);
    for (int number = 2 + schedule.below(4); number > 0; number--) {
      Input input = new Input(schedule, number);
      inputs.put(input.id, input);
    }
    site = Site.of("sink", schedule, broker, inputs);
  }

  /** Throws an {@link Invariant.Violation} at the first step that breaks an invariant. */
  void run() {
    Mishaps mishaps = new Mishaps(site);
    mishaps.startCoordinator();
    for (int partition = 0; partition < broker.partitions; partition++) {
      schedule.start(new Task(site, partition));
    }
    schedule.start(this::publishSomething);
    for (int steps = 100 + schedule.below(700); steps > 0; steps--) {
      mishaps.strike();
      schedule.step();
    }
    schedule.stopFaults();
    settle(site);

    Set<Event> seen = schedule.seen();
    if (!seen.contains(Event.RESTORE)
        && !seen.contains(Event.CHUNKS_EXPIRE)
        && schedule.chance(2)) {
      rebuild();
    }
  }

  /** A load is published until its outcome is heard, and by a second bridge at any time. */
  private boolean publishSomething() {
    Input input = schedule.oneOf(List.copyOf(inputs.values()));
    if (input.publishers == 0 && !input.answered
        || input.publishers < 2 && schedule.strikes(Event.SECOND_BRIDGE)) {
      schedule.start(new Publisher(schedule, broker, input));
    }
    return true;
  }

  private void settle(Site where) {
    for (int steps = 0; !isSettled(where); steps++) {
      Invariant.LIVENESS.require(steps < MAX_CALM_STEPS, where.connector(), "never settles");
      schedule.step();
    }
  }

  private boolean isSettled(Site where) {
    return where.database().lease.settledOffset() == broker.loads.size()
        && where.database().ledger.keySet().equals(inputs.keySet())
        && inputs.values().stream().allMatch(input -> input.answered && input.publishers == 0);
  }

  /** A second connector fills an empty database from the topics alone. */
  private void rebuild() {
    Site copy = Site.of("copy", schedule, broker, inputs);
    new Mishaps(copy).startCoordinator();
    settle(copy);
    Invariant.OUTCOME_STANDS.require(
        Set.copyOf(copy.database().committed).equals(Set.copyOf(site.database().committed)),
        copy.database().committed,
        "is what the rebuilt database holds");
    schedule.note(Event.REBUILT);
  }
}

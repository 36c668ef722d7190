package io.pgchute.topics.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;

/** All that a seed decides: who acts next, and which faults strike. */
final class Schedule {
  /** A thread or a process. Others may act between any two of its steps. */
  interface Actor {
    /** Returns false once it has ended. */
    boolean step();
  }

  private record Paced(Actor actor, int pace) {}

  private static final int FULL_PACE = 8;

  private final SplittableRandom random;
  private final Set<Rule> broken;
  private final double[] odds;
  private final List<Paced> actors = new ArrayList<>();
  private final Set<Event> seen = EnumSet.noneOf(Event.class);
  private final List<Object[]> trace = new ArrayList<>();
  private boolean calm;
  private boolean delicate;
  private long now;

  Schedule(long seed, Set<Rule> broken) {
    this.random = new SplittableRandom(seed);
    this.broken = broken;
    // Schedules with a few frequent faults reach states that an even mix of all would not.
    this.odds = Arrays.stream(Event.values()).mapToDouble(e -> e.odds * below(3)).toArray();
  }

  void start(Actor actor) {
    actors.add(new Paced(actor, chance(4) ? 1 : FULL_PACE));
  }

  /** Something under way in the network, which lands at any later time. */
  void later(Runnable landing) {
    start(
        () -> {
          landing.run();
          return false;
        });
  }

  void step() {
    now++;
    delicate = false;
    int index = below(actors.size());
    while (below(FULL_PACE) >= actors.get(index).pace()) {
      index = below(actors.size());
    }
    if (!actors.get(index).actor().step()) {
      actors.remove(index);
    }
  }

  boolean strikes(Event fault) {
    boolean strikes = !calm && random.nextDouble() < odds[fault.ordinal()];
    if (strikes) {
      note(fault);
    }
    return strikes;
  }

  /** Marks this step as one at which a load is under way, where faults tell the most. */
  void markDelicate() {
    delicate = true;
  }

  boolean isDelicate() {
    return delicate;
  }

  boolean keeps(Rule rule) {
    return !broken.contains(rule);
  }

  void stopFaults() {
    calm = true;
    trace("faults stop");
  }

  long now() {
    return now;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(int oneIn) {
    return below(oneIn) == 0;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  UUID id() {
    return new UUID(random.nextLong(), random.nextLong());
  }

  void note(Event event) {
    seen.add(event);
    trace(event);
  }

  Set<Event> seen() {
    return seen;
  }

  void trace(Object... words) {
    trace.add(words);
  }

  List<String> story() {
    return trace.stream().map(Arrays::toString).toList();
  }
}

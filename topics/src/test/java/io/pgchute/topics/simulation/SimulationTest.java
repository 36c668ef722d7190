package io.pgchute.topics.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code -Dsimulation.seed} sets the first seed, and {@code -Dsimulation.schedules} how many. */
class SimulationTest {
  private static final long FIRST_SEED = Long.getLong("simulation.seed", 0);
  private static final long SCHEDULES = Long.getLong("simulation.schedules", 3000);
  private static final int MAX_SEARCH = 50_000;
  private static final int STORY_LINES = 300;

  @Test
  void everyScheduleUpholdsTheInvariants() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SCHEDULES; seed++) {
      Simulation simulation = new Simulation(seed, Set.of());
      try {
        simulation.run();
      } catch (Invariant.Violation | RuntimeException e) {
        List<String> story = simulation.schedule.story().stream().limit(STORY_LINES).toList();
        throw new AssertionError("Seed " + seed + ": " + e + "\n" + String.join("\n", story), e);
      }
    }
  }

  @Test
  void schedulesMeetEveryFaultAndTakeEveryPath() {
    Map<Event, Integer> schedulesWith = new EnumMap<>(Event.class);
    for (int seed = 0; seed < 500; seed++) {
      finished(seed).seen().forEach(event -> schedulesWith.merge(event, 1, Integer::sum));
    }
    assertThat(schedulesWith).containsOnlyKeys(Event.values());
    assertThat(schedulesWith).allSatisfy((event, count) -> assertThat(count).isGreaterThan(4));
  }

  @Test
  void seedDecidesEverything() {
    for (int seed = 0; seed < 50; seed++) {
      assertThat(finished(seed).story()).isEqualTo(finished(seed).story());
    }
  }

  @ParameterizedTest
  @EnumSource
  void withoutARuleSomeScheduleBreaksItsInvariant(Rule rule) {
    assertThat(LongStream.range(0, MAX_SEARCH).anyMatch(seed -> breaks(seed, rule)))
        .as("a schedule that violates %s", rule.upholds)
        .isTrue();
  }

  private static Schedule finished(long seed) {
    Simulation simulation = new Simulation(seed, Set.of());
    simulation.run();
    return simulation.schedule;
  }

  private static boolean breaks(long seed, Rule rule) {
    try {
      new Simulation(seed, Set.of(rule)).run();
      return false;
    } catch (Invariant.Violation violation) {
      return violation.invariant == rule.upholds;
    }
  }
}

package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Set<Fault> ALL = EnumSet.allOf(Fault.class);

  @Test
  void seedFixesTheFaultsAndTheFiles() {
    assertThat(steps(7, 30)).isEqualTo(steps(7, 30)).isNotEqualTo(steps(8, 30));
    assertThat(steps(7, 1).get(0).target().csv()).isEqualTo(steps(7, 1).get(0).target().csv());
  }

  @Test
  void everyKindComesBeforeAnyComesAgain() {
    List<Fault> faults = steps(3, 100).stream().flatMap(step -> step.faults().stream()).toList();

    for (int at = 0; at + ALL.size() <= faults.size(); at += ALL.size()) {
      assertThat(faults.subList(at, at + ALL.size())).containsExactlyInAnyOrderElementsOf(ALL);
    }
  }

  @Test
  void someFaultsComeInPairsButOnlyWhereThereIsRoom() {
    Schedule schedule = new Schedule(3, ALL);

    assertThat(steps(3, 100)).anyMatch(step -> step.faults().size() == 2);
    assertThat(Stream.generate(() -> schedule.next(1)).limit(100))
        .allMatch(step -> step.faults().size() == 1);
  }

  @Test
  void repeatTakesNewFilesAndLeavesTheLaterFaultsAlone() {
    Schedule schedule = new Schedule(5, ALL);
    Step first = schedule.next(2);

    Step again = schedule.repeat(first);

    assertThat(again.fault()).isEqualTo(first.fault());
    assertThat(again.files()).map(InputFile::number).containsExactly(4, 5, 6);
    assertThat(schedule.next(2))
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*number")
        .isEqualTo(steps(5, 2).get(1));
  }

  @Test
  void everyTargetHasTrueTwinsAndAGateRow() {
    for (Step step : steps(9, 20)) {
      List<InputFile.Row> rows = step.target().content();
      assertThat(Set.copyOf(rows).size()).isLessThan(rows.size());
      assertThat(rows).anyMatch(InputFile.Row::gate);
    }
  }

  private static List<Step> steps(long seed, int count) {
    Schedule schedule = new Schedule(seed, ALL);
    return Stream.generate(() -> schedule.next(2)).limit(count).toList();
  }
}

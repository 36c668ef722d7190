package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  private static Summary of(double... seconds) {
    return Summary.of(DoubleStream.of(seconds));
  }

  @Test
  void medianIsTheMiddleTimeHoweverFarOutTheOthersAre() {
    assertThat(of(90, 2, 3)).isEqualTo(new Summary(3, 2, 90));
    assertThat(of(7)).isEqualTo(new Summary(7, 7, 7));
  }

  @Test
  void medianOfAnEvenCountLiesBetweenTheMiddleTwo() {
    assertThat(of(8, 1, 100, 2).median()).isEqualTo(5);
  }

  @Test
  void spreadIsTheRangeAsAShareOfTheMedian() {
    assertThat(of(7, 8, 9).spread()).isEqualTo(0.25);
  }

  @Test
  void shorterTimesAreASpeedAboveOne() {
    assertThat(of(1, 4, 5).speedAgainst(of(6, 6, 60))).isEqualTo(1.5);
  }

  @Test
  void noTimesAreAnError() {
    assertThatIllegalArgumentException().isThrownBy(SummaryTest::of);
  }
}

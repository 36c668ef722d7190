package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShotsTest {
  private static List<Shot> plan(String... arguments) {
    return Shots.plan(Options.parse(arguments));
  }

  @Test
  void theSeedFixesThePlan() {
    assertThat(plan("--seed=5")).isEqualTo(plan("--seed=5")).isNotEqualTo(plan("--seed=6"));
  }

  @Test
  void aLongRunAimsAtEveryMomentOfEveryRecipeOnBothRoutes() {
    List<Shot> shots = plan("--aimed=340");
    for (Moment moment : Moment.values()) {
      List<Shot> its = shots.stream().filter(shot -> shot.moment() == moment).toList();
      long recipes = Stream.of(Recipe.values()).filter(moment::occursIn).count();
      assertThat(its.stream().map(shot -> List.of(shot.recipe(), shot.route())).distinct())
          .hasSize(2 * (int) recipes);
      assertThat(its).map(Shot::strike).contains(Strike.values());
    }
  }

  @Test
  void oneRoundOfTheMomentsHasEveryRecipe() {
    for (int seed = 0; seed < 20; seed++) {
      assertThat(plan("--aimed=17", "--seed=" + seed)).map(Shot::recipe).contains(Recipe.values());
    }
  }

  @Test
  void aRunTooShortToHitEveryMomentIsRefused() {
    assertThatThrownBy(() -> plan("--aimed=3")).hasMessageContaining("at least 17");
    assertThat(plan("--aimed=2", "--recipes=upsert", "--moments=in-copy,in-exchange"))
        .map(Shot::moment)
        .containsExactly(Moment.IN_COPY, Moment.IN_COPY);
  }
}

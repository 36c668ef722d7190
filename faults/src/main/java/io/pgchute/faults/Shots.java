package io.pgchute.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The aimed faults of a run, which follow from its seed. The moments take turns, and each gets the
 * recipe, route and strike that have been tried least.
 */
final class Shots {
  private Shots() {}

  static List<Shot> plan(Options options) {
    Random random = new Random(new SplittableRandom(options.seed).nextLong());
    List<Moment> moments = options.possibleMoments();
    List<Shot> shots = new ArrayList<>();
    while (shots.size() < options.aimed()) {
      List<Shot> candidates =
          candidates(options, moments.get(shots.size() % moments.size()), random.nextLong());
      Collections.shuffle(candidates, random);
      shots.add(
          Collections.min(
              candidates,
              Comparator.comparingLong(used(shots, s -> List.of(s.moment(), s.recipe(), s.route())))
                  .thenComparingLong(used(shots, s -> List.of(s.moment(), s.route(), s.strike())))
                  .thenComparingLong(used(shots, Shot::recipe))
                  .thenComparingLong(Shots::chances)
                  .thenComparingLong(used(shots, s -> List.of(s.route(), s.strike())))));
    }
    return shots;
  }

  private static List<Shot> candidates(Options options, Moment moment, long seed) {
    List<Shot> all = new ArrayList<>();
    for (Recipe recipe : options.recipes.stream().filter(moment::occursIn).sorted().toList()) {
      for (Shot.Route route : EnumSet.copyOf(options.routes)) {
        EnumSet.copyOf(options.strikes)
            .forEach(strike -> all.add(new Shot(moment, recipe, route, strike, seed)));
      }
    }
    return all;
  }

  /** A recipe with few moments goes first, so that one round of the moments has every recipe. */
  private static long chances(Shot shot) {
    return Stream.of(Moment.values()).filter(moment -> moment.occursIn(shot.recipe())).count();
  }

  private static ToLongFunction<Shot> used(List<Shot> earlier, Function<Shot, Object> trait) {
    return shot -> earlier.stream().map(trait).filter(trait.apply(shot)::equals).count();
  }
}

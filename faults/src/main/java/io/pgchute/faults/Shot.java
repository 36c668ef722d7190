package io.pgchute.faults;

import java.util.SplittableRandom;

/**
 * One aimed fault.
 *
 * @param seed fixes the file, the table's kind, the way of recovery and any random moment
 */
record Shot(Moment moment, Recipe recipe, Route route, Strike strike, long seed) {
  /** How the load reaches the database. */
  enum Route {
    DIRECT,
    KAFKA;

    @Override
    public String toString() {
      return Options.word(this);
    }
  }

  /** One of the seed's independent coin tosses. */
  boolean toss(int which) {
    return (seed >> which & 1) == 1;
  }

  int below(int bound) {
    return new SplittableRandom(seed).nextInt(bound);
  }

  boolean strikes() {
    return moment != Moment.SAME_KEY;
  }

  @Override
  public String toString() {
    return (strikes() ? strike + " at " : "") + moment + " of " + recipe + ", " + route;
  }
}

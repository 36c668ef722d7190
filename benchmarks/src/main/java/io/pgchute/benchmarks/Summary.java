package io.pgchute.benchmarks;

import java.util.stream.DoubleStream;

/** The middle and the ends of some times, in seconds. */
record Summary(double median, double fastest, double slowest) {
  static Summary of(DoubleStream seconds) {
    double[] sorted = seconds.sorted().toArray();
    int count = sorted.length;
    if (count == 0) {
      throw new IllegalArgumentException("There are no times to summarise");
    }
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    return new Summary(median, sorted[0], sorted[count - 1]);
  }

  /** The whole range, as a share of the median. */
  double spread() {
    return (slowest - fastest) / median;
  }

  /** Above 1 when these times are the shorter ones. */
  double speedAgainst(Summary other) {
    return other.median / median;
  }
}

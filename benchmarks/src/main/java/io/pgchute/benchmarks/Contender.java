package io.pgchute.benchmarks;

import java.io.IOException;

/** One way to get the workload into its table, which is new and empty at each call. */
interface Contender {
  Timing load() throws IOException, InterruptedException;
}

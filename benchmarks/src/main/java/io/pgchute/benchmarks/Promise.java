package io.pgchute.benchmarks;

import java.sql.SQLException;
import java.util.List;

/**
 * What a run must leave, besides every index that the table had.
 *
 * @param contents what a load in one transaction leaves
 * @param writers on how many connections it writes
 */
record Promise(Contents contents, int writers, boolean frozen, boolean analyzed) {
  void check(TargetTable table, List<String> indexes, String loader) throws SQLException {
    // First, before autovacuum can do what the loader did not.
    if (frozen) {
      table.requireFrozen(loader);
    }
    if (analyzed) {
      table.requireAnalyzed(loader);
    }
    table.contents().require(contents, writers, loader);
    List<String> left = table.validIndexes();
    if (!left.equals(indexes)) {
      throw new BenchmarkException(
          loader + " left the valid indexes " + left + ", not " + indexes + ".");
    }
  }
}

package io.pgchute.benchmarks;

/**
 * What a table holds.
 *
 * @param hash the sum of a 64-bit hash of each row's text, which the order of rows cannot change
 * @param oneTransaction whether every row has the same xmin
 */
record Contents(long rows, String hash, boolean oneTransaction) {
  /** Fails unless these are the expected rows, and one transaction wrote them all. */
  void require(long expectedRows, String expectedHash, String loader) {
    if (rows != expectedRows) {
      throw new BenchmarkException(loader + " left " + rows + " rows, not " + expectedRows + ".");
    }
    if (!hash.equals(expectedHash)) {
      throw new BenchmarkException(loader + " left other values than \\copy does.");
    }
    if (!oneTransaction) {
      throw new BenchmarkException(loader + " wrote its rows in more than one transaction.");
    }
  }
}

package io.pgchute.benchmarks;

/** A run that cannot be counted. The message is fit to show to a user. */
final class BenchmarkException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BenchmarkException(String message) {
    super(message);
  }
}

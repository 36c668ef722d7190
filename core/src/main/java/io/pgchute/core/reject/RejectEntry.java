package io.pgchute.core.reject;

/** One entry of a reject log. */
public sealed interface RejectEntry permits Reject, RejectOrigin {
  int stream();

  long line();

  /** Whether it comes before the other in file order. */
  default boolean precedes(RejectEntry other) {
    return stream() != other.stream() ? stream() < other.stream() : line() < other.line();
  }
}

package io.pgchute.faults;

/** Something that pgchute promises did not hold, or the suite could not do its work. */
class SuiteFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SuiteFailure(String message) {
    super(message);
  }
}

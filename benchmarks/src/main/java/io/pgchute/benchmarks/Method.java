package io.pgchute.benchmarks;

import java.util.Locale;

/** The contenders that a caller can choose from. */
enum Method {
  COPY("psql \\copy"),
  BINARY("binary COPY of ready-made rows"),
  DIRECT("pgchute, direct"),
  KAFKA("pgchute, through Kafka");

  private final String label;

  Method(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** As it is written on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

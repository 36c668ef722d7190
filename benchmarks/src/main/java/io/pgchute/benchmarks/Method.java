package io.pgchute.benchmarks;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The ways to fill a table. */
enum Method {
  COPY("psql \\copy"),
  BINARY("binary COPY of ready-made rows"),
  DIRECT("pgchute, direct"),
  KAFKA("pgchute, through Kafka"),
  MALFORMED("pgchute, direct, with 1% malformed rows"),
  VIOLATIONS("pgchute, direct, with 0.1% constraint violations"),
  FILTER("pgchute, direct, through a SQL function"),
  PG_BULKLOAD("pg_bulkload, DIRECT writer");

  private final String label;

  Method(String label) {
    this.label = label;
  }

  /** Those that {@code --contenders} chooses from. The others come with their workload. */
  static Set<Method> plain() {
    return EnumSet.range(COPY, KAFKA);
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

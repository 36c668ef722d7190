package io.pgchute.benchmarks;

import java.util.Locale;

/** The ways to fill a table. */
enum Method {
  COPY("psql \\copy"),
  COPY_STREAMS("\\copy in several streams, not atomic"),
  BINARY("binary COPY of ready-made rows"),
  BINARY_STREAMS("binary COPY in several streams, not atomic"),
  BINARY_FREEZE("binary COPY FREEZE, then indexes"),
  BINARY_REBUILD("drop indexes, binary COPY, rebuild"),
  BINARY_LEAVES("one binary COPY for each partition"),
  DIRECT("pgchute, direct"),
  LANES("pgchute, direct, in lanes"),
  LANES_BINARY("pgchute, direct, in lanes, from a binary COPY file"),
  REBUILD("pgchute, direct, --indexes rebuild"),
  LOW_MEMORY("pgchute, direct, --maintenance-work-mem " + IndexedTrials.LOW_MEMORY),
  HIGH_MEMORY("pgchute, direct, --maintenance-work-mem " + IndexedTrials.HIGH_MEMORY),
  KAFKA("pgchute, through Kafka"),
  MALFORMED("pgchute, direct, with 1% malformed rows"),
  VIOLATIONS("pgchute, direct, with 0.1% constraint violations"),
  FILTER("pgchute, direct, through a SQL function"),
  WATCH("pgchute watch, into one table"),
  WATCH_TABLES("pgchute watch, into " + SmallFiles.TABLES + " tables"),
  PG_BULKLOAD("pg_bulkload, DIRECT writer"),
  PG_BULKLOAD_PARALLEL("pg_bulkload, PARALLEL writer");

  private final String label;

  Method(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** Whether it writes on as many connections as {@code --lanes} says. */
  boolean isSpread() {
    return this == COPY_STREAMS || this == BINARY_STREAMS || this == LANES || this == LANES_BINARY;
  }

  boolean needsPgBulkload() {
    return this == PG_BULKLOAD || this == PG_BULKLOAD_PARALLEL;
  }

  /** As it is written on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

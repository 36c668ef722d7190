package io.pgchute.cli.local;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What the stack is asked to be.
 *
 * @param db the database, as --db takes it; without one, the stack starts PostgreSQL
 * @param kafkaPort 0 for any
 * @param onlyWarnings whether pgchute's routine log lines stay off the terminal
 */
public record StackSettings(
    Path data,
    Optional<String> db,
    int kafkaPort,
    String prefix,
    int tasks,
    Optional<StartFrom> startFrom,
    boolean onlyWarnings) {

  /** What a database with a new ledger does about the loads that the topics hold. */
  public enum StartFrom {
    BEGINNING,
    NOW
  }

  /** One task per core, and at least two. */
  public static int defaultTasks() {
    return Math.max(2, Math.min(16, Runtime.getRuntime().availableProcessors()));
  }
}

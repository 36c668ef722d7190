package io.pgchute.core.write.swap;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.write.WithTable;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/** Holds a load in the middle of its fill, by a CHECK that waits for an advisory lock. */
final class Gate implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final TestDatabase db;
  private final Connection keeper;
  private final CompletableFuture<WithTable.Outcome> load;

  /** Starts the load, and returns once it is held. */
  Gate(TestDatabase db, Supplier<WithTable.Outcome> loading) throws SQLException {
    this.db = db;
    keeper = db.connect();
    Sql.execute(keeper, "select pg_advisory_lock(5)");
    load = CompletableFuture.supplyAsync(loading, threads);
    await("wait_event = 'advisory'");
  }

  /** The statements that put the gate on a table, for rows whose id is 1. */
  static String on(String table) {
    return "; alter table %s add check (case id when 1 then pg_advisory_xact_lock_shared(5)::text = '' end)"
        .formatted(table);
  }

  /** Starts a statement, and returns once it waits for a table's lock. */
  CompletableFuture<?> blocked(String sql) {
    CompletableFuture<?> statement = CompletableFuture.runAsync(() -> db.execute(sql), threads);
    await("wait_event = 'relation'");
    return statement;
  }

  /** Lets the load go on until a session meets the condition. */
  void openUntil(String condition) throws SQLException {
    keeper.close();
    await(condition);
  }

  WithTable.Outcome open() throws SQLException {
    keeper.close();
    return load.join();
  }

  @Override
  public void close() throws SQLException {
    open();
    threads.shutdown();
  }

  private void await(String condition) {
    String sql = "select from pg_stat_activity where datname = current_database() and " + condition;
    Awaitility.await(condition)
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> load.isDone() || !db.rows(sql).isEmpty());
    assertThat(load).as("the load, which was to be held").isNotDone();
  }
}

package io.pgchute.faults;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** One step's files on their way: to the stage at which the fault strikes, and on to _done. */
final class Traffic implements AutoCloseable {
  private static final String OPEN_LOADS =
      "select exists (select from pg_stat_activity"
          + " where application_name like 'pgchute:%:e%:%-%' and xact_start is not null)";
  private static final Duration BATCH_PATIENCE = Duration.ofSeconds(15);

  private final Sql sql;
  private final Broker broker;
  private final Inbox inbox;
  private final Waits waits;
  private final Step step;
  private final Gate gate;
  private long chunksBefore;
  private long batchesBefore;

  Traffic(Deployment deployment, Waits waits, Step step) throws SQLException {
    this.sql = deployment.sql();
    this.broker = deployment.broker();
    this.inbox = deployment.inbox();
    this.waits = waits;
    this.step = step;
    this.gate = Gate.shut(sql, step.stage(), step.target().table());
  }

  void bringTargetToStage() throws IOException, InterruptedException {
    for (InputFile file : step.files()) {
      inbox.prepare(file);
    }
    waits.retry(
        "the broker serves the topics",
        () -> {
          chunksBefore = broker.written(Broker.CHUNKS);
          batchesBefore = broker.written(Broker.BATCHES);
        });
    inbox.drop(step.target());
    String what = step.target() + " reaches the stage " + step.stage();
    if (step.stage() == Stage.PUBLISHING) {
      waits.until(what, 1, () -> broker.written(Broker.CHUNKS) > chunksBefore);
    } else {
      waits.until(what, 20, this::isTargetHeld);
    }
  }

  /** Whether tasks have made batches of the target. They may rightly not, just after an outage. */
  boolean awaitBatches() throws ExecutionException, InterruptedException {
    long started = System.nanoTime();
    waits.until(
        "the tasks have made batches",
        () ->
            broker.written(Broker.BATCHES) - batchesBefore
                    >= broker.written(Broker.CHUNKS) - chunksBefore
                || System.nanoTime() - started > BATCH_PATIENCE.toNanos());
    return broker.written(Broker.BATCHES) > batchesBefore;
  }

  /** Lets the other loads get some way, and returns what the fault is about to hit. */
  Tally.Scene addBystanders() throws IOException, SQLException, InterruptedException {
    // Connected beforehand, since the last two stages last only milliseconds.
    try (Connection connection = sql.connect()) {
      for (InputFile file : step.bystanders()) {
        inbox.drop(file);
      }
      if (step.stage() == Stage.REPORTING) {
        release();
      }
      Thread.sleep(step.pauses().first());
      return scene(Sql.value(connection, OPEN_LOADS).equals("t"));
    }
  }

  /** What a fault would hit now, while the database may be down. */
  Tally.Scene scene() {
    try {
      return scene(sql.value(OPEN_LOADS).equals("t"));
    } catch (SQLException e) {
      return scene(false);
    }
  }

  void release() throws SQLException {
    gate.close();
  }

  void awaitDone(List<InputFile> files) throws InterruptedException {
    for (InputFile file : files) {
      waits.until(file + " is in _done", () -> inbox.isDone(file));
    }
  }

  @Override
  public void close() throws SQLException {
    release();
  }

  private Tally.Scene scene(boolean inTransaction) {
    return new Tally.Scene(step.files().stream().anyMatch(inbox::isInFlight), inTransaction);
  }

  private boolean isTargetHeld() throws IOException, SQLException {
    if (inbox.isDone(step.target())) {
      throw new SuiteFailure(
          step.target() + " is in _done, though its load never passed the gate.");
    }
    return gate.holdsALoad();
  }
}

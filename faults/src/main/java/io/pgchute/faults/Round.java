package io.pgchute.faults;

import io.pgchute.testkit.ConnectWorker;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;

/** Plays one step: brings its load to the stage, strikes, and waits until its files are done. */
final class Round {
  private static final String OPEN_LOADS =
      "select exists (select from pg_stat_activity"
          + " where application_name like 'pgchute:%:e%:%' and xact_start is not null)";

  private final Deployment deployment;
  private final Waits waits;
  private final Step step;
  private final Gate gate;
  private final Broker broker;
  private final Workers workers;
  private final Inbox inbox;
  private long chunksBefore;
  private long batchesBefore;
  private boolean inFlight;
  private boolean inTransaction;

  private Round(Deployment deployment, Waits waits, Step step, Gate gate) {
    this.deployment = deployment;
    this.waits = waits;
    this.step = step;
    this.gate = gate;
    this.broker = deployment.broker();
    this.workers = deployment.workers();
    this.inbox = deployment.inbox();
  }

  static Tally.Hit play(Deployment deployment, Waits waits, Step step) throws Exception {
    try (Gate gate = Gate.shut(deployment.sql(), step.stage(), step.target().table())) {
      Round round = new Round(deployment, waits, step, gate);
      boolean tookEffect = round.inject();
      round.finish();
      return new Tally.Hit(step.fault(), tookEffect, round.inFlight, round.inTransaction);
    }
  }

  /** Returns whether the fault took effect. A kill that does not is a failure. */
  private boolean inject() throws Exception {
    return switch (step.fault()) {
      case KILL_BROKER -> killAndRestart(broker::kill, broker::launch);
      case KILL_BRIDGE -> killAndRestart(deployment.bridge()::kill, deployment.bridge()::launch);
      case KILL_POSTGRES -> killAndRestart(deployment.postgres()::kill, this::restartPostgres);
      case KILL_COORDINATOR -> killWorker(true);
      case KILL_OTHER_WORKER -> killWorker(false);
      case FREEZE_COORDINATOR -> freezeCoordinator();
      case CUT_BEFORE_COMMIT -> cut(deployment.proxy()::cutBefore);
      case CUT_AFTER_COMMIT -> cut(deployment.proxy()::cutAfter);
      case ALTER_TABLE -> spoilBatches(this::alterTable, "made for an older table definition");
      case DELETE_BATCHES ->
          spoilBatches(() -> broker.deleteAll(Broker.BATCHES), "no task's batch came");
      case RESET_OFFSETS -> resetOffsets();
    };
  }

  private interface Action {
    void run() throws Exception;
  }

  private boolean killAndRestart(Action kill, Action restart) throws Exception {
    approach();
    kill.run();
    gate.open();
    restart.run();
    return true;
  }

  private void restartPostgres() throws InterruptedException {
    waits.until(
        "PostgreSQL is back",
        () -> {
          deployment.postgres().restart();
          return true;
        });
  }

  private boolean killWorker(boolean coordinator) throws Exception {
    workers.awaitBoth();
    String token = deployment.coordinatorToken();
    ConnectWorker leading = workers.coordinator();
    ConnectWorker victim = coordinator ? leading : workers.otherThan(leading);
    approach();
    boolean sameRoles = token.equals(deployment.coordinatorToken());
    workers.kill(victim);
    gate.open();
    workers.launch(victim);
    return sameRoles;
  }

  /**
   * The load goes on at the server, so the frozen worker leaves its transaction open or committed.
   */
  private boolean freezeCoordinator() throws Exception {
    workers.awaitBoth();
    String token = deployment.coordinatorToken();
    ConnectWorker frozen = workers.coordinator();
    approach();
    Processes.signal("STOP", frozen.pid());
    boolean sameRoles = token.equals(deployment.coordinatorToken());
    gate.open();
    waits.until(
        "the other worker takes over",
        () ->
            workers.runsCoordinator(workers.otherThan(frozen))
                && !token.equals(deployment.coordinatorToken()));
    // It wakes up either beside its successor at work on the same loads, or after they are done.
    if (step.toss(0)) {
      awaitDone(step.target());
    }
    Processes.signal("CONT", frozen.pid());
    return sameRoles;
  }

  /** Only loads commit through the proxy, and the one at the gate has yet to. */
  private boolean cut(Consumer<String> arm) throws Exception {
    approach();
    int before = deployment.proxy().markerCuts();
    arm.accept("COMMIT\0");
    gate.open();
    finish();
    return deployment.proxy().markerCuts() > before;
  }

  /** It counts only if the load then had to make batches again, as the note in its result says. */
  private boolean spoilBatches(Action spoil, String note) throws Exception {
    workers.awaitBoth();
    bringToStage();
    boolean made = awaitBatches();
    addBystanders();
    spoil.run();
    finish();
    return made && inbox.result(step.target()).path("notes").toString().contains(note);
  }

  /**
   * Tasks may rightly send none, as just after an outage, so running out of patience is no failure.
   */
  private boolean awaitBatches() throws Exception {
    long chunks = broker.written(Broker.CHUNKS) - chunksBefore;
    long giveUp = System.nanoTime() + Duration.ofSeconds(15).toNanos();
    waits.until(
        "the tasks have made batches",
        () ->
            broker.written(Broker.BATCHES) - batchesBefore >= chunks
                || System.nanoTime() - giveUp > 0);
    return broker.written(Broker.BATCHES) > batchesBefore;
  }

  private void alterTable() throws SQLException {
    Tables.retype(deployment.sql(), step.target().table(), step.toss(0) ? "small" : "big");
    if (step.toss(1) && step.toss(2)) {
      Tables.toggleSpareColumn(deployment.sql(), step.target().table());
    }
  }

  private boolean resetOffsets() throws Exception {
    workers.awaitBoth();
    approach();
    return workers.resetOffsets();
  }

  private void approach() throws Exception {
    bringToStage();
    addBystanders();
  }

  private void bringToStage() throws Exception {
    for (InputFile file : step.files()) {
      inbox.prepare(file);
    }
    waits.until(
        "the broker serves the topics",
        () -> {
          chunksBefore = broker.written(Broker.CHUNKS);
          batchesBefore = broker.written(Broker.BATCHES);
          return true;
        });
    inbox.drop(step.target());
    String what = step.target() + " reaches the stage " + step.stage();
    if (step.stage() == Stage.PUBLISHING) {
      waits.until(what, 1, () -> broker.written(Broker.CHUNKS) > chunksBefore);
    } else {
      waits.until(what, 20, () -> inbox.isDone(step.target()) || gate.holdsALoad());
    }
  }

  /** Lets the other loads get some way, and notes what the fault is about to hit. */
  private void addBystanders() throws Exception {
    try (Connection connection = deployment.sql().connect()) {
      for (InputFile file : step.bystanders()) {
        inbox.drop(file);
      }
      if (step.stage() == Stage.REPORTING) {
        gate.open();
      }
      Thread.sleep(step.delayMillis());
      inTransaction = Sql.value(connection, OPEN_LOADS).equals("t");
      inFlight = step.files().stream().anyMatch(inbox::isInFlight);
    }
  }

  private void finish() throws SQLException, InterruptedException {
    gate.open();
    for (InputFile file : step.files()) {
      awaitDone(file);
    }
  }

  private void awaitDone(InputFile file) throws InterruptedException {
    waits.until(file + " is in _done", () -> inbox.isDone(file));
  }
}

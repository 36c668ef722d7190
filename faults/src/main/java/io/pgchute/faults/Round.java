package io.pgchute.faults;

import io.pgchute.testkit.ConnectWorker;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Plays one step: strikes at its load, repairs the damage, and waits until its files are done. */
final class Round {
  private interface Action {
    void run() throws Exception;
  }

  private final Deployment deployment;
  private final Workers workers;
  private final Waits waits;
  private final Step step;
  private final Traffic traffic;
  private final List<Tally.Hit> hits = new ArrayList<>();
  private Tally.Scene scene = new Tally.Scene(false, false);

  private Round(Deployment deployment, Waits waits, Step step, Traffic traffic) {
    this.deployment = deployment;
    this.workers = deployment.workers();
    this.waits = waits;
    this.step = step;
    this.traffic = traffic;
  }

  /** Returns one hit for each of the step's faults, in order. */
  static List<Tally.Hit> play(Deployment deployment, Waits waits, Step step) throws Exception {
    try (Traffic traffic = new Traffic(deployment, waits, step)) {
      Round round = new Round(deployment, waits, step, traffic);
      boolean tookEffect = round.inject();
      round.finish();
      round.hits.add(0, new Tally.Hit(step.fault(), tookEffect, round.scene));
      return round.hits;
    }
  }

  /** Returns whether the fault took effect. A kill that does not is a failure. */
  private boolean inject() throws Exception {
    return switch (step.fault()) {
      case KILL_BROKER, KILL_BRIDGE, KILL_POSTGRES -> killService();
      case KILL_COORDINATOR, KILL_OTHER_WORKER -> killWorker();
      case FREEZE_COORDINATOR -> freezeCoordinator();
      case CUT_BEFORE_COMMIT -> cut(deployment.proxy()::cutBefore);
      case CUT_AFTER_COMMIT -> cut(deployment.proxy()::cutAfter);
      case ALTER_TABLE -> spoilBatches(this::alterTable, "made for an older table definition");
      case DELETE_BATCHES -> spoilBatches(this::deleteBatches, "no task's batch came");
      case RESET_OFFSETS -> resetOffsets();
    };
  }

  private boolean killService() throws Exception {
    Service service = deployment.victimOf(step.fault());
    if (step.pauses().repair() > 0) {
      // Connect gives up when it finds no broker for long as it starts, which is not pgchute's
      // doing.
      workers.awaitBoth();
    }
    approach();
    service.kill();
    aftermath();
    service.launch();
    return true;
  }

  private boolean killWorker() throws Exception {
    workers.awaitBoth();
    ConnectWorker leading = workers.coordinator();
    ConnectWorker victim =
        step.fault() == Fault.KILL_COORDINATOR ? leading : workers.otherThan(leading);
    approach();
    workers.kill(victim);
    // The survivor has yet to notice, so it still says where the tasks were.
    boolean sameRoles = workers.coordinatorKnownTo(workers.otherThan(victim)).equals(leading.id());
    aftermath();
    // A worker that is back at once gets its tasks again, so sometimes the other must do it all.
    if (step.toss(0)) {
      traffic.awaitDone(List.of(step.target()));
    }
    workers.launch(victim);
    return sameRoles;
  }

  /** The server goes on, so the frozen worker's transaction is left open, or commits unheard. */
  private boolean freezeCoordinator() throws Exception {
    workers.awaitBoth();
    ConnectWorker frozen = workers.coordinator();
    ConnectWorker other = workers.otherThan(frozen);
    approach();
    Processes.signal("STOP", frozen.pid());
    String token = deployment.coordinatorToken();
    boolean sameRoles = workers.coordinatorKnownTo(other).equals(frozen.id());
    aftermath();
    waits.until(
        "the other worker takes over",
        () ->
            workers.coordinatorKnownTo(other).equals(other.id())
                && (!sameRoles || !token.equals(deployment.coordinatorToken())));
    // It wakes up either beside its successor at work on the same loads, or after they are done.
    if (step.toss(0)) {
      traffic.awaitDone(List.of(step.target()));
    }
    Processes.signal("CONT", frozen.pid());
    return sameRoles;
  }

  /** Only loads commit through the proxy, and the one at the gate has yet to. */
  private boolean cut(Consumer<String> arm) throws Exception {
    approach();
    int before = deployment.proxy().markerCuts();
    arm.accept("COMMIT\0");
    traffic.release();
    waits.until("a COMMIT is cut", 10, () -> deployment.proxy().markerCuts() > before);
    aftermath();
    return true;
  }

  /** It counts only if the load then had to make batches again, as the note in its result says. */
  private boolean spoilBatches(Action spoil, String note) throws Exception {
    workers.awaitBoth();
    traffic.bringTargetToStage();
    boolean made = traffic.awaitBatches();
    scene = traffic.addBystanders();
    spoil.run();
    finish();
    return made && deployment.inbox().result(step.target()).path("notes").toString().contains(note);
  }

  private void alterTable() throws SQLException {
    Tables.retype(deployment.sql(), step.target().table(), step.toss(0) ? "small" : "big");
    if (step.toss(1) && step.toss(2)) {
      Tables.toggleSpareColumn(deployment.sql(), step.target().table());
    }
  }

  private void deleteBatches() throws InterruptedException {
    waits.retry("the batches are deleted", () -> deployment.broker().deleteAll(Broker.BATCHES));
  }

  private boolean resetOffsets() throws Exception {
    workers.awaitBoth();
    approach();
    return workers.resetOffsets();
  }

  private void approach() throws Exception {
    traffic.bringTargetToStage();
    scene = traffic.addBystanders();
  }

  /** Lets the load run into the fault, and adds the second one, if any, before the repair. */
  private void aftermath() throws Exception {
    traffic.release();
    Fault second = step.second();
    if (second != null) {
      // Only a lost coordinator keeps loads waiting for seconds; from the rest they recover sooner.
      boolean slow = step.fault() == Fault.KILL_COORDINATOR || step.fault().isOutage();
      Thread.sleep(step.pauses().second() / (slow ? 1 : 10));
      hits.add(new Tally.Hit(second, true, traffic.scene()));
      deployment.victimOf(second).kill();
      deployment.victimOf(second).launch();
    }
    Thread.sleep(step.pauses().repair());
  }

  private void finish() throws SQLException, InterruptedException {
    traffic.release();
    traffic.awaitDone(step.files());
  }
}

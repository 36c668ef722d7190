package io.pgchute.faults;

import io.pgchute.testkit.ConnectWorker;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Fires one aimed fault at one load, lets recovery run, and holds the inquest. */
final class Firing {
  /** Has no key, and takes the load that recovers after a direct command. */
  static final String SIDE_TABLE = "side";

  private static final int FAILED = 1;
  private static final int PENDING = 4;
  private static final int KILLED = 137;

  /** A load of these small files has about so many statements, and takes about so long. */
  private static final int STATEMENTS = 120;

  private static final int COLD_MILLIS = 600;
  private static final int WARM_MILLIS = 150;

  private static final Duration PROOF_PATIENCE = Duration.ofSeconds(8);

  private static final String END =
      """
      select count(*) filter (where pg_terminate_backend(pid)) from (
        select pid, row_number() over (order by backend_start) - 1 as place, count(*) over () as total
        from pg_stat_activity
        where datname = current_database() and application_name ~ '^pgchute:.*:[0-9a-f-]{36}$'
        offset 0) own where %s
      """;

  /**
   * What a shot came to.
   *
   * @param hit whether the load was at its moment, by the server's account, when it was struck
   * @param state the table's, after recovery and before any second load of the file
   */
  record Result(Shot shot, boolean hit, Inquest.State state) {}

  /** What all shots of a run share. */
  record Grounds(Postgres postgres, Commands commands, Waits waits, boolean recovers) {}

  private final Grounds grounds;
  private final Commands commands;
  private final Waits waits;
  private final Range range;
  private final Sql sql;
  private final Subject subject;
  private final Shot shot;

  Firing(Grounds grounds, Range range, Subject subject) {
    this.grounds = grounds;
    this.commands = grounds.commands();
    this.waits = grounds.waits();
    this.range = range;
    this.sql = range.sql();
    this.subject = subject;
    this.shot = subject.shot();
  }

  /** A load into another table. The first one makes the ledger, and later ones recover. */
  static void loadAside(Commands commands, Range range) throws IOException, InterruptedException {
    Commands.Command load =
        commands.start(range, "n\n1\n", List.of("--table=" + SIDE_TABLE, "--force"));
    expect(0, commands.await(load), load);
  }

  /** Each earlier miss brings a random moment nearer to the load's start. */
  Result fire(int misses) throws Exception {
    subject.create(sql, Postgres.ROLE);
    Inquest inquest = Inquest.open(sql, subject);
    // Until recovery, a reader may see one lane's rows without the other's.
    if (shot.recipe() != Recipe.APPEND_LANES) {
      range.onlooker().follow(subject);
    }
    Workers workers = range.workers();
    if (workers != null && shot.strike() == Strike.KILL) {
      workers.awaitBoth();
    }
    boolean hit;
    Commands.Command load;
    // Connected beforehand, since a load that is not held may last only milliseconds.
    try (Connection witness = sql.connect();
        Tripwire.Trap trap = range.tripwire().set(wire(misses))) {
      load = commands.start(range, subject.csv(), subject.loadOptions());
      hit = reaches(trap, load, witness, misses) && (!shot.strikes() || strike(trap, load));
    }
    Inquest.State state = judge(load, inquest);
    range.onlooker().follow(List.of());
    return new Result(shot, hit, state);
  }

  private Moment.Wire wire(int misses) {
    return shot.moment() == Moment.RANDOM_STATEMENT
        ? Moment.Wire.before("", shot.below(STATEMENTS) >> misses)
        : shot.moment().wire();
  }

  private boolean reaches(Tripwire.Trap trap, Commands.Command load, Connection witness, int misses)
      throws Exception {
    boolean timed = shot.moment() == Moment.RANDOM_TIME;
    waits.until(
        "the load reaches " + shot.moment(),
        5,
        () -> (timed ? trap.hasSeenAMatch() : trap.holdsALoad()) || !load.process().isAlive());
    if (timed) {
      Thread.sleep(shot.below(range.workers() == null ? COLD_MILLIS : WARM_MILLIS) >> misses);
      return subject.shows(witness, shot.moment().proof());
    }
    // The server may still be at what came before, and other lanes at their own work.
    long started = System.nanoTime();
    while (load.process().isAlive() && System.nanoTime() - started < PROOF_PATIENCE.toNanos()) {
      if (subject.shows(witness, shot.moment().proof())) {
        return true;
      }
      Thread.sleep(20);
    }
    return false;
  }

  /** Returns whether it had a victim. */
  private boolean strike(Tripwire.Trap trap, Commands.Command load) throws Exception {
    return switch (shot.strike()) {
      case KILL -> kill(trap, load);
      case END_BACKENDS -> !sql.value(END.formatted("true")).equals("0");
      case END_ONE_BACKEND ->
          !sql.value(END.formatted("place = " + shot.below(1000) + " % total")).equals("0");
      case CRASH_SERVER -> {
        grounds.postgres().kill();
        trap.discard();
        grounds.postgres().launch();
        yield true;
      }
    };
  }

  private boolean kill(Tripwire.Trap trap, Commands.Command load) throws Exception {
    Workers workers = range.workers();
    if (workers == null) {
      int status = load.process().destroyForcibly().waitFor();
      trap.discard();
      return status == KILLED;
    }
    ConnectWorker victim = workers.coordinator();
    workers.kill(victim);
    boolean wasCoordinator =
        workers.coordinatorKnownTo(workers.otherThan(victim)).equals(victim.id());
    trap.discard();
    workers.launch(victim);
    return wasCoordinator;
  }

  private Inquest.State judge(Commands.Command load, Inquest inquest) throws Exception {
    int status = commands.await(load);
    if (range.workers() != null || !shot.strikes() || status == 0) {
      // A coordinator carries a load through any fault. Whoever reports one has cleared up.
      return settled(load, status, inquest, 1);
    }
    if (status != FAILED && status != PENDING && status != KILLED) {
      expect(FAILED, status, load);
    }
    waits.until("the command's sessions are gone", 20, () -> subject.shows(sql, "not sessions"));
    if (shot.toss(2) && grounds.recovers()) {
      // What a user does next. Other modes than append load a file as often as they are told to.
      boolean committed = subject.shows(sql, "committed");
      requireUnchanged(status, committed, load);
      Commands.Command again = commands.start(range, subject.csv(), subject.loadOptions());
      settled(again, commands.await(again), inquest, shot.recipe().mode().equals("append") ? 1 : 2);
      return committed ? Inquest.State.NEW : Inquest.State.OLD;
    }
    if (grounds.recovers()) {
      loadAside(commands, range);
    }
    Inquest.State state = inquest.hold(1);
    requireUnchanged(status, state == Inquest.State.NEW, load);
    return state;
  }

  /** For a load that must have come to its natural end. */
  private Inquest.State settled(Commands.Command load, int status, Inquest inquest, int mostCommits)
      throws IOException, SQLException {
    boolean refused = shot.moment().repeatsAKey();
    expect(refused ? FAILED : 0, status, load);
    if (refused && !load.output().matches("(?s).*\\.csv:\\d+: .*duplicate key.*")) {
      throw new SuiteFailure("The repeated key was not reported by its line: " + load.output());
    }
    Inquest.State state = inquest.hold(mostCommits);
    if (state != (refused ? Inquest.State.OLD : Inquest.State.NEW)) {
      throw new SuiteFailure("Wrong result: the table is " + state + " after " + load.output());
    }
    return state;
  }

  private static void requireUnchanged(int status, boolean committed, Commands.Command load)
      throws IOException {
    if (status == FAILED && committed) {
      throw new SuiteFailure("Wrong result: the load committed, but said " + load.output());
    }
  }

  private static void expect(int expected, int status, Commands.Command load) throws IOException {
    if (status != expected) {
      throw new SuiteFailure(
          "Wrong result: exit status " + status + ", not " + expected + ", after " + load.output());
    }
  }
}

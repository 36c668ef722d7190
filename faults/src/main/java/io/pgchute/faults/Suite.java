package io.pgchute.faults;

import io.pgchute.stack.Folders;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run, in a folder of its own that stays when it fails. */
final class Suite {
  private static final int MAX_REPEATS = 8;

  /** The reader follows this many of the latest files. */
  private static final int FOLLOWED = 9;

  private final Options options;
  private final Path dir;
  private final PrintStream progress;
  private final Waits waits = new Waits();
  private final Tally tally = new Tally();
  private final Score score = new Score();
  private final List<Onlooker> onlookers = new ArrayList<>();
  private final List<InputFile> files = new ArrayList<>();
  private final long started = System.nanoTime();
  private String doing = "starting";

  /** What a run did. It has passed if there is no failure. */
  record Report(Tally tally, Score score, String summary, @Nullable String failure) {}

  Suite(Options options, Path parent, PrintStream progress) throws IOException {
    this.options = options;
    this.dir =
        Files.createTempDirectory(Files.createDirectories(parent), "run-" + options.seed + "-");
    this.progress = progress;
  }

  Report run() throws IOException {
    say("Seed " + options.seed + ", in " + dir);
    Scope scope = new Scope();
    Thread hook = new Thread(scope::close, "stop-fault-suite");
    Runtime.getRuntime().addShutdownHook(hook);
    String summary;
    try (scope) {
      try {
        summary = attempt(scope);
      } catch (Exception e) {
        return new Report(tally, score, "", scope.isClosed() ? "The run was stopped." : explain(e));
      }
    }
    if (!options.keep) {
      Folders.delete(dir);
    }
    return new Report(tally, score, summary, null);
  }

  private String attempt(Scope scope) throws Exception {
    Processes processes = scope.open(Processes::new);
    try {
      return startAndRun(scope, processes);
    } catch (Waits.Stuck e) {
      processes.dumpThreads();
      throw e;
    }
  }

  private String startAndRun(Scope scope, Processes processes) throws Exception {
    waits.watch(processes::check);
    Postgres postgres = scope.open(() -> new Postgres(dir, waits));
    postgres.createRole();
    List<Shot> shots = Shots.plan(options);
    Map<Shot.Route, Range> ranges = new EnumMap<>(Shot.Route.class);
    if (options.faults() > 0 || shots.stream().anyMatch(s -> s.route() == Shot.Route.KAFKA)) {
      Deployment deployment = Deployment.start(dir, scope, processes, waits, postgres);
      Onlooker onlooker = heed(scope.open(() -> Onlooker.start(deployment.sql())));
      ranges.put(Shot.Route.KAFKA, Range.kafka(deployment, onlooker));
      if (options.faults() > 0) {
        injectAndCheck(deployment, onlooker);
      }
    }
    Commands commands = new Commands(dir, processes, waits, postgres.rolePassword());
    if (shots.stream().anyMatch(shot -> shot.route() == Shot.Route.DIRECT)) {
      Range direct = Range.direct(postgres, scope);
      heed(direct.onlooker());
      Firing.loadAside(commands, direct);
      ranges.put(Shot.Route.DIRECT, direct);
    }
    Firing.Grounds grounds = new Firing.Grounds(postgres, commands, waits, !options.noRecovery);
    for (Shot shot : shots) {
      fireUntilHit(shot, grounds, Objects.requireNonNull(ranges.get(shot.route())));
    }
    waits.checkAlarms();
    return summary(postgres.describe());
  }

  private Onlooker heed(Onlooker onlooker) {
    waits.watch(onlooker::check);
    onlookers.add(onlooker);
    return onlooker;
  }

  private void fireUntilHit(Shot shot, Firing.Grounds grounds, Range range) throws Exception {
    int number = score.hits().size() + 1;
    for (int misses = 0; misses <= MAX_REPEATS; misses++) {
      doing = "aimed fault " + number + " of " + options.aimed() + ", " + shot;
      say(doing);
      Subject subject = new Subject("aimed" + number + "try" + misses, shot);
      Firing.Result result = new Firing(grounds, range, subject).fire(misses);
      score.add(result);
      Optional.ofNullable(range.workers()).ifPresent(Workers::checkTasks);
      if (result.hit()) {
        return;
      }
    }
    throw new SuiteFailure(
        "The moment was never hit, though tried " + (MAX_REPEATS + 1) + " times.");
  }

  private void injectAndCheck(Deployment deployment, Onlooker onlooker) throws Exception {
    if (options.noFence) {
      Tables.removeFence(deployment.sql());
    }
    Audit audit = new Audit(deployment.sql(), deployment.inbox());
    Schedule schedule = new Schedule(options.seed, options.kinds);
    while (tally.injected().size() < options.faults()) {
      Step step = schedule.next(options.faults() - tally.injected().size());
      for (int repeats = 0; !play(step, deployment, onlooker, audit); repeats++) {
        if (repeats == MAX_REPEATS) {
          throw new SuiteFailure(
              "The fault took no effect, though repeated " + repeats + " times.");
        }
        step = schedule.repeat(step);
      }
    }

    doing = "the final check";
    say(doing);
    deployment.workers().awaitBoth();
    // Only then is nothing left to run that could still load a file again.
    waits.until("the coordinator has settled every load", deployment::hasSettledAll);
    audit.check(files);
    audit.checkNothingElse(files);
    waits.checkAlarms();
    if (onlooker.looks() == 0) {
      throw new SuiteFailure("The reader never got to look.");
    }
  }

  private boolean play(Step step, Deployment deployment, Onlooker onlooker, Audit audit)
      throws Exception {
    doing = "fault " + (tally.injected().size() + 1) + " of " + options.faults() + ", " + step;
    say(doing);
    files.addAll(step.files());
    onlooker.follow(files.subList(Math.max(0, files.size() - FOLLOWED), files.size()));
    List<Tally.Hit> hits = Round.play(deployment, waits, step);
    hits.forEach(tally::add);
    audit.check(step.files());
    deployment.workers().checkTasks();
    return hits.get(0).tookEffect();
  }

  private String summary(String server) {
    return String.format(
        Locale.ROOT,
        "PASSED with seed %d in %d s, on %s.%n%,d dropped files with %,d rows are in their tables"
            + " exactly once, and %,d loads that were struck at a moment are whole or not there."
            + " A reader looked %,d times, and never saw part of a load.",
        options.seed,
        Duration.ofNanos(System.nanoTime() - started).toSeconds(),
        server,
        files.size(),
        files.stream().mapToLong(InputFile::rows).sum(),
        score.hits().size(),
        onlookers.stream().mapToLong(Onlooker::looks).sum());
  }

  private String explain(Exception e) throws IOException {
    StringWriter trace = new StringWriter();
    e.printStackTrace(new PrintWriter(trace));
    log(trace.toString());
    return ("FAILED with seed " + options.seed + " during " + doing + ".\n")
        + (e instanceof SuiteFailure ? e.getMessage() : e.toString())
        + ("\nThe logs and the data are in " + dir);
  }

  private void say(String what) throws IOException {
    // The same clock as in the servers' logs.
    String line = LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + what;
    progress.println(line);
    log(line + "\n");
  }

  private void log(String text) throws IOException {
    Files.writeString(
        dir.resolve("suite.log"), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}

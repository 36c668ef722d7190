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
import java.util.List;
import java.util.Locale;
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
  private final List<InputFile> files = new ArrayList<>();
  private final long started = System.nanoTime();
  private String doing = "starting";

  /** What a run did. It has passed if there is no failure. */
  record Report(Tally tally, String summary, @Nullable String failure) {}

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
        return new Report(tally, "", scope.isClosed() ? "The run was stopped." : explain(e));
      }
    }
    if (!options.keep) {
      Folders.delete(dir);
    }
    return new Report(tally, summary, null);
  }

  private String attempt(Scope scope) throws Exception {
    Processes processes = scope.open(Processes::new);
    try {
      return injectAndCheck(scope, Deployment.start(dir, scope, processes, waits));
    } catch (Waits.Stuck e) {
      processes.dumpThreads();
      throw e;
    }
  }

  private String injectAndCheck(Scope scope, Deployment deployment) throws Exception {
    if (options.noFence) {
      Tables.removeFence(deployment.sql());
    }
    Onlooker onlooker = scope.open(() -> Onlooker.start(deployment.sql()));
    waits.watch(onlooker::check);
    Audit audit = new Audit(deployment.sql(), deployment.inbox());
    Schedule schedule = new Schedule(options.seed, options.kinds);
    while (tally.injected().size() < options.faults) {
      Step step = schedule.next(options.faults - tally.injected().size());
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
    return summary(deployment.postgres().describe(), onlooker.looks());
  }

  private boolean play(Step step, Deployment deployment, Onlooker onlooker, Audit audit)
      throws Exception {
    doing = "fault " + (tally.injected().size() + 1) + " of " + options.faults + ", " + step;
    say(doing);
    files.addAll(step.files());
    onlooker.follow(files.subList(Math.max(0, files.size() - FOLLOWED), files.size()));
    List<Tally.Hit> hits = Round.play(deployment, waits, step);
    hits.forEach(tally::add);
    audit.check(step.files());
    deployment.workers().checkTasks();
    return hits.get(0).tookEffect();
  }

  private String summary(String server, long looks) {
    return String.format(
        Locale.ROOT,
        "PASSED with seed %d in %d s, on %s.%n%,d files with %,d rows are in their"
            + " tables exactly once. A reader counted a file's rows %,d times, and never saw part of one.",
        options.seed,
        Duration.ofNanos(System.nanoTime() - started).toSeconds(),
        server,
        files.size(),
        files.stream().mapToLong(InputFile::rows).sum(),
        looks);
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

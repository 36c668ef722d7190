package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.KafkaDestination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.LoadTable;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.output.Shell;
import io.pgchute.cli.output.Summary;
import io.pgchute.cli.output.Units;
import io.pgchute.cli.process.Background;
import io.pgchute.cli.process.Context;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.client.KafkaRoute;
import io.pgchute.topics.client.ReplayStep;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** {@code pgchute replay} with filters: it lists the loads, or replays them one after another. */
record ReplaySeries(Syntax syntax, Arguments arguments, Context context) {
  static final Flag YES = Flag.toggle("yes", "Replay the loads that the filters pick.");
  static final Flag FROM =
      Flag.value("from", "LOAD_ID", "Pass over the loads before this one, to go on after a stop.");

  ExitCode run(LoadSpec overrides) throws InterruptedException {
    LoadFilter filter = filter();
    Optional<UUID> from = arguments.find(FROM).map(text -> Arguments.loadId(text));
    KafkaDestination destination = KafkaDestination.of(arguments);
    RejectReport rejects = new RejectReport(arguments, List.of(), destination, context);
    try (KafkaRoute route = destination.open()) {
      List<ReplayStep> all =
          Background.start("replay", () -> route.replaysOf(filter, overrides)).await();
      List<ReplayStep> steps = from.map(id -> startingAt(id, all)).orElse(all);
      if (steps.isEmpty()) {
        boolean anyState = arguments.has(Filters.STATE);
        say(anyState ? "No load matches." : "No committed load matches. --state picks others.");
        return ExitCode.OK;
      }
      if (!arguments.has(YES)) {
        list(steps);
        return ExitCode.OK;
      }
      refuseUnlessAllCan(steps);
      try (Reporter reporter = OutputFlags.reporter(arguments, context)) {
        return replay(steps, all, new LoadRunner(route, destination, reporter, rejects, context));
      }
    }
  }

  private LoadFilter filter() {
    if (Filters.ALL.stream().noneMatch(arguments::has)) {
      throw Arguments.usage(
          "LOAD_ID is missing. Give one, or pick loads with --table, --file, --since, --until or --state.");
    }
    LoadFilter given = Filters.read(arguments, LoadFilter.NO_LIMIT);
    if (given.states().contains(LoadState.PENDING)) {
      throw Arguments.usage(
          "--state running picks loads that may yet commit, so it is not for replay.");
    }
    Set<LoadState> states = given.states().isEmpty() ? Set.of(LoadState.COMMITTED) : given.states();
    return new LoadFilter(
        given.table(), given.file(), given.since(), given.until(), states, given.limit());
  }

  private static List<ReplayStep> startingAt(UUID id, List<ReplayStep> all) {
    List<ReplayStep> rest = all.stream().dropWhile(step -> !step.originalId().equals(id)).toList();
    if (rest.isEmpty()) {
      throw Arguments.usage("--from " + id + " is not among the loads that the filters pick.");
    }
    return rest;
  }

  private void list(List<ReplayStep> steps) {
    if (arguments.has(OutputFlags.JSON)) {
      for (ReplayStep step : steps) {
        JsonObject json = step.original().toJson(arguments.has(OutputFlags.PROFILE));
        context
            .terminal()
            .answer(json.put("replay", step.load() != null).put("remarks", remarks(step)));
      }
    } else {
      Map<PastLoad, List<String>> remarks = new LinkedHashMap<>();
      steps.forEach(step -> remarks.put(step.original(), remarks(step)));
      LoadTable.local()
          .past(List.copyOf(remarks.keySet()), load -> remarks.getOrDefault(load, List.of()))
          .forEach(context.terminal()::answer);
    }
    long refused = steps.stream().filter(step -> step.refusal() != null).count();
    long chosen = steps.stream().filter(step -> step.load() != null).count();
    if (refused > 0) {
      say(Units.count(refused, "load") + " cannot be replayed, so --yes would replay none.");
    } else {
      say(
          chosen == 0
              ? "Nothing is left to replay."
              : "Add --yes to replay " + Units.count(chosen, "load") + ".");
    }
  }

  private static List<String> remarks(ReplayStep step) {
    Problem refusal = step.refusal();
    return refusal == null ? step.remarks() : List.of(refusal.describe());
  }

  private static void refuseUnlessAllCan(List<ReplayStep> steps) {
    List<Problem> refusals = steps.stream().flatMap(s -> Stream.ofNullable(s.refusal())).toList();
    if (!refusals.isEmpty()) {
      int more = refusals.size() - 1;
      String others =
          more == 0 ? "" : " " + Units.count(more, "other load") + " cannot be replayed either.";
      throw new LoadException(
          refusals.get(0).code(),
          refusals.get(0).describe()
              + others
              + " Nothing was replayed. Without --yes, each is listed.");
    }
  }

  private ExitCode replay(List<ReplayStep> steps, List<ReplayStep> all, LoadRunner runner) {
    ExitCode worst = ExitCode.OK;
    List<UUID> left =
        steps.stream().filter(step -> step.load() != null).map(ReplayStep::originalId).toList();
    for (ReplayStep step : steps) {
      step.remarks().forEach(remark -> say("Load " + step.originalId() + ": " + remark));
      Load load = step.load();
      if (load == null) {
        continue;
      }
      runner.reporter().replaying(load.id(), step.originalId());
      ExitCode code = runner.run(load);
      worst = worst.worse(code);
      left = left.subList(1, left.size());
      boolean wentWell = code == ExitCode.OK || code == ExitCode.REJECTS;
      if (!wentWell) {
        say(
            "That was the replay of load "
                + step.originalId()
                + ", of "
                + Summary.names(load.fileNames())
                + ".");
      }
      if (!left.isEmpty() && (!wentWell || context.stop().isRequested())) {
        say(
            "Stopped with "
                + Units.count(left.size(), "later load")
                + " to go. To go on: "
                + command(all, left.get(0)));
        if (!wentWell && code != ExitCode.PENDING) {
          say("To try this one again first, give --from " + step.originalId() + " instead.");
        }
        return wentWell ? ExitCode.FAILED : worst;
      }
    }
    return worst;
  }

  /** Its times are fixed, so that it picks the same loads later on, and none of their replays. */
  private String command(List<ReplayStep> all, UUID from) {
    List<Instant> starts = all.stream().map(step -> step.original().startedAt()).toList();
    Map<String, List<String>> given = new HashMap<>(arguments.given());
    given.put(Filters.SINCE.key(), List.of(Collections.min(starts).toString()));
    given.put(Filters.UNTIL.key(), List.of(Collections.max(starts).plusMillis(1).toString()));
    given.remove(FROM.key());
    // It would overwrite the rejects of the loads that have run. By default they get free names.
    if (arguments.find(RejectReport.REJECTS, Arguments::path).filter(Files::exists).isPresent()) {
      given.remove(RejectReport.REJECTS.key());
    }
    List<String> words = new ArrayList<>(List.of("pgchute", "replay"));
    for (Section section : syntax.sections()) {
      for (Flag flag : section.flags()) {
        given
            .getOrDefault(flag.key(), List.of())
            .forEach(value -> words.add(flag.name() + (flag.label().isEmpty() ? "" : "=" + value)));
      }
    }
    return Shell.command(words) + " --from " + from;
  }

  private void say(String line) {
    context.terminal().say(line);
  }
}

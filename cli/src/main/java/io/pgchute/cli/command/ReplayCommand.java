package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.LoadFlags;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.destination.KafkaDestination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.process.Background;
import io.pgchute.cli.process.Context;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.topics.client.KafkaRoute;
import java.util.List;
import java.util.UUID;

/** {@code pgchute replay}. */
final class ReplayCommand implements Command {
  private static final Flag INTO =
      Flag.value("into", "TABLE", "Load into this table. With an id, --table does the same.");

  @Override
  public Syntax syntax() {
    Section options = LoadFlags.unlisted("Load options override those of the original load.");
    List<Flag> others =
        options.flags().stream().filter(flag -> !flag.key().equals(Filters.TABLE.key())).toList();
    return new Syntax(
        "(LOAD_ID | FILTERS [--yes]) --kafka HOST:PORT [OPTIONS]",
        "[LOAD_ID]",
        """
        Reads a load's input from the topics, and runs it as a new load. The file is not needed.
        With filters, it lists the loads, by default those that committed, and --yes replays them.""",
        "pgchute replay --table orders --since 2d --state failed --kafka localhost:9092 --yes",
        List.of(
            Destination.KAFKA_SECTION,
            new Section("Filters", Filters.ALL, true),
            Section.of("Replaying", INTO, ReplaySeries.YES, ReplaySeries.FROM),
            RejectReport.SECTION,
            OutputFlags.SECTION,
            new Section(options.title(), others, false)));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    LoadSpec given = LoadFlags.read(arguments);
    LoadSpec into = arguments.find(INTO).map(LoadSpec::forTable).orElse(LoadSpec.EMPTY);
    if (arguments.operands().isEmpty()) {
      LoadSpec overrides = given.without(Option.TABLE).overriddenBy(into);
      return new ReplaySeries(syntax(), arguments, context).run(overrides);
    }
    UUID id = arguments.loadId();
    Filters.refuseWithId(
        arguments,
        List.of(Filters.FILE, Filters.SINCE, Filters.UNTIL, Filters.STATE, ReplaySeries.FROM));
    if (arguments.has(INTO) && arguments.has(Filters.TABLE)) {
      throw Arguments.usage("With LOAD_ID, --table is another name for --into. Give one of them.");
    }
    LoadSpec overrides = given.overriddenBy(into);
    KafkaDestination destination = KafkaDestination.of(arguments);
    RejectReport rejects = new RejectReport(arguments, List.of(), destination, context);
    try (Reporter reporter = OutputFlags.reporter(arguments, context);
        KafkaRoute route = destination.open()) {
      Load load = Background.start("replay", () -> route.replayOf(id, overrides)).await();
      reporter.replaying(load.id(), id);
      return new LoadRunner(route, destination, reporter, rejects, context).run(load);
    }
  }
}

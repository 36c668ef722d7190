package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.LoadFlags;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.destination.KafkaDestination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.process.Background;
import io.pgchute.cli.process.Context;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.client.KafkaRoute;
import java.util.List;
import java.util.UUID;

/** {@code pgchute replay}. */
final class ReplayCommand implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax(
        "LOAD_ID --kafka HOST:PORT [OPTIONS]",
        "LOAD_ID",
        "Reads a load's input from the topics, and runs it as a new load. The file is not needed.",
        "pgchute replay 0b9c2f6e-5a1d-4c3b-9e7f-2d8a6b4c1e05 --kafka localhost:9092 --table copy",
        List.of(
            Destination.KAFKA_SECTION,
            RejectReport.SECTION,
            OutputFlags.SECTION,
            LoadFlags.unlisted("Load options override those of the original load.")));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    UUID id = arguments.loadId();
    LoadSpec overrides = LoadFlags.read(arguments);
    KafkaDestination destination = KafkaDestination.of(arguments);
    RejectReport rejects = new RejectReport(arguments, List.of(), destination, context);
    try (Reporter reporter = OutputFlags.reporter(arguments, context);
        KafkaRoute route = destination.open()) {
      Load load = Background.start("replay", () -> route.replayOf(id, overrides)).await();
      return new LoadRunner(route, destination, reporter, rejects, context).run(load);
    }
  }
}

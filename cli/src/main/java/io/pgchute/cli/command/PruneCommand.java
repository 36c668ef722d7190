package io.pgchute.cli.command;

import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.args.When;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.LoadTable;
import io.pgchute.cli.output.Units;
import io.pgchute.cli.process.Background;
import io.pgchute.cli.process.Context;
import io.pgchute.core.connection.Database;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.ledger.Pruning;
import io.pgchute.core.pipeline.DirectRoute;
import java.time.Instant;
import java.util.List;

/** {@code pgchute prune}. */
final class PruneCommand implements Command {
  private static final Flag BEFORE =
      Flag.value("before", "WHEN", "Loads that ended before then: 90d, a date or a time.");
  private static final Flag DRY_RUN = Flag.toggle("dry-run", "Count them, and change nothing.");
  private static final Flag JSON = Flag.toggle("json", "Print the counts as JSON on stdout.");

  @Override
  public Syntax syntax() {
    return new Syntax(
        "--before WHEN [OPTIONS]",
        "",
        """
        Takes old loads out of the ledger's history, and deletes their stored rejects.
        Their ids, outcomes and file hashes stay, so nothing loads twice.""",
        "pgchute prune --before 90d --db postgresql://app@localhost/shop",
        List.of(
            Section.of("Connection", Destination.DB),
            Section.of("Pruning", BEFORE, DRY_RUN),
            Section.of("Output", JSON)));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    Instant before =
        arguments
            .find(BEFORE, When.local()::start)
            .orElseThrow(() -> Arguments.usage("--before is missing. See pgchute prune --help."));
    boolean dryRun = arguments.has(DRY_RUN);
    Database database =
        Database.resolve(arguments.find(Destination.DB).orElse(null), context.environment());
    Pruning.Count count;
    try (DirectRoute route = DirectRoute.requiringLedger(database)) {
      count = Background.start("prune", () -> route.prune(before, dryRun)).await();
    }
    if (arguments.has(JSON)) {
      context
          .terminal()
          .answer(
              new JsonObject()
                  .put("before", before.toString())
                  .put("dryRun", dryRun)
                  .put("loads", count.loads())
                  .put("rejectLogs", count.rejectLogs())
                  .put("rejectBytes", count.rejectBytes()));
    } else {
      context
          .terminal()
          .answer(
              (dryRun ? "Would prune " : "Pruned ")
                  + (Units.count(count.loads(), "load") + " that ended before ")
                  + (LoadTable.local().time(before) + ", and the stored rejects of ")
                  + (Units.count(count.rejectLogs(), "load") + "."));
    }
    return ExitCode.OK;
  }
}

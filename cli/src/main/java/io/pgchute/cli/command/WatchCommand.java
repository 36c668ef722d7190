package io.pgchute.cli.command;

import io.pgchute.bridge.BridgeSettings;
import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.page.StatusPage;
import io.pgchute.cli.process.Context;
import io.pgchute.core.route.Route;
import java.time.Duration;
import java.util.List;

/** {@code pgchute watch}. */
final class WatchCommand implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax(
        "DIR [OPTIONS]",
        "DIR",
        """
        Loads each file that appears in DIR, and moves it to DIR/_done or DIR/_failed with its result.
        DIR/orders/any.csv and DIR/orders.csv both go to the table orders.""",
        "pgchute watch inbox --kafka localhost:9092",
        List.of(
            Destination.SECTION,
            BridgeFlags.SECTION,
            PageFlags.SECTION,
            OutputFlags.SECTION,
            BridgeFlags.DEFAULTS));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    BridgeSettings settings =
        BridgeFlags.read(Arguments.path(arguments.operands().get(0)), arguments);
    Destination destination = Destination.of(arguments, context.environment());
    context.stop().withoutInterrupts(Duration.ofSeconds(30));
    try (StatusPage page = PageFlags.open(settings.inbox(), arguments, context.terminal());
        Reporter reporter = OutputFlags.reporter(arguments, context);
        Route route = destination.open()) {
      Watcher watcher = new Watcher(settings, route, reporter, context, Watcher.Host.NONE, page);
      if (arguments.has(BridgeFlags.ONCE)) {
        return watcher.once(destination::statusCommand);
      }
      watcher.serve(() -> reporter.inform("Watching " + settings.inbox() + "."));
      return ExitCode.OK;
    }
  }
}

package io.pgchute.cli.command;

import io.pgchute.bridge.BridgeSettings;
import io.pgchute.cli.args.Arguments;
import io.pgchute.cli.args.Flag;
import io.pgchute.cli.args.Section;
import io.pgchute.cli.args.Syntax;
import io.pgchute.cli.destination.Destination;
import io.pgchute.cli.destination.KafkaDestination;
import io.pgchute.cli.local.LocalStack;
import io.pgchute.cli.local.StackSettings;
import io.pgchute.cli.output.ExitCode;
import io.pgchute.cli.output.Reporter;
import io.pgchute.cli.output.Shell;
import io.pgchute.cli.page.StatusPage;
import io.pgchute.cli.process.Context;
import io.pgchute.core.route.Route;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code pgchute serve}. */
final class ServeCommand implements Command {
  private static final String DEFAULT_DATA = "pgchute-data";
  private static final Flag INBOX = Flag.value("inbox", "DIR", "The folder to watch.");
  private static final Flag DB =
      Flag.value(
          "db", "URI", "The database, as load takes it. Without one, PostgreSQL is started.");
  private static final Flag DATA =
      Flag.value(
          "data", "DIR", "Where the topics and logs are kept. Default: " + DEFAULT_DATA + ".");
  private static final Flag KAFKA_PORT =
      Flag.value(
          "kafka-port", "N", "The broker's port. By default a free one, kept across restarts.");
  private static final Flag TASKS =
      Flag.value("tasks", "N", "Parser tasks. By default one per core, from 2 to 16.");
  private static final Flag START_FROM =
      Flag.value(
          "start-from",
          "beginning|now",
          "Whether a database with a new ledger takes the loads that the topics hold.");

  @Override
  public Syntax syntax() {
    return new Syntax(
        "--inbox DIR [OPTIONS]",
        "",
        """
        Runs a Kafka broker, a Connect worker, the sink connector and a watched folder, on loopback.
        Prints a line that starts with "ready" once it takes files.""",
        "pgchute serve --inbox inbox --db postgresql://app@localhost/shop",
        List.of(
            Section.of("Stack", INBOX, DB, DATA, KAFKA_PORT, Destination.PREFIX, TASKS, START_FROM),
            BridgeFlags.SECTION,
            PageFlags.SECTION,
            OutputFlags.SECTION,
            BridgeFlags.DEFAULTS));
  }

  @Override
  public ExitCode run(Arguments arguments, Context context) throws InterruptedException {
    Path inbox =
        arguments
            .find(INBOX, Arguments::path)
            .orElseThrow(() -> Arguments.usage("--inbox is missing. See pgchute serve --help."));
    BridgeSettings folder = BridgeFlags.read(inbox, arguments);
    boolean once = arguments.has(BridgeFlags.ONCE);
    StackSettings settings = settings(inbox, arguments);
    try (StatusPage page = PageFlags.open(inbox, arguments, context.terminal());
        LocalStack stack = new LocalStack(settings, context)) {
      Optional<LocalStack.Running> started = stack.start();
      if (started.isEmpty()) {
        return once ? ExitCode.FAILED : ExitCode.OK;
      }
      LocalStack.Running running = started.get();
      try (Reporter reporter = OutputFlags.reporter(arguments, context);
          Route route = running.topics().open()) {
        Watcher watcher =
            new Watcher(folder, route, reporter, context, Watcher.Host.of(running), page);
        if (once) {
          return watcher.once(running.topics()::statusCommand);
        }
        watcher.serve(() -> context.terminal().answer(readyLine(inbox, running, page)));
        return ExitCode.OK;
      }
    }
  }

  static String readyLine(Path inbox, LocalStack.Running running, @Nullable StatusPage page) {
    String http = page == null ? "" : " http=" + Shell.word(page.url());
    return "ready inbox=%s kafka=%s db=%s%s"
        .formatted(Shell.word(inbox.toString()), running.broker(), Shell.word(running.db()), http);
  }

  private static StackSettings settings(Path inbox, Arguments arguments) {
    Path data = arguments.find(DATA, Arguments::path).orElse(Path.of(DEFAULT_DATA));
    if (data.toAbsolutePath().normalize().startsWith(inbox.toAbsolutePath().normalize())) {
      throw Arguments.usage(
          "The data folder "
              + data
              + " is in the inbox, where its files would be loaded. Choose another --data.");
    }
    return new StackSettings(
        data,
        arguments.find(DB),
        arguments.number(KAFKA_PORT, 0, 65_535).orElse(0),
        KafkaDestination.prefix(arguments),
        arguments.number(TASKS, 1, 256).orElseGet(StackSettings::defaultTasks),
        arguments.choice(START_FROM, StackSettings.StartFrom.class),
        arguments.has(OutputFlags.QUIET));
  }
}

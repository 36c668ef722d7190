package io.pgchute.benchmarks;

import io.pgchute.stack.EmbeddedPostgres;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One whole benchmark: the server, the input, the rounds and the report. */
final class Comparison {
  private static final Map<String, String> SETTINGS =
      Map.of("shared_buffers", "2GB", "max_wal_size", "16GB", "fsync", "on");

  private final Options options;
  private final Path pgchute;
  private final String machine;
  private final EmbeddedPostgres server;
  private final Clients clients;

  Comparison(Options options, Path pgchute, Workspace workspace) throws IOException {
    this.options = options;
    this.pgchute = pgchute;
    machine = Machine.describe(workspace.scratch(""));
    server = EmbeddedPostgres.start(workspace.scratch("postgres"), SETTINGS);
    workspace.onClose(server::close);
    clients = new Clients(server, workspace);
  }

  /** Prints each trial's report as it ends, so that a later failure loses none. */
  void run(PrintStream out) throws IOException, InterruptedException, SQLException {
    out.println(heading(new Psql(clients).version()));
    try (Connection session =
        DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password())) {
      Trials trials = new Trials(options, pgchute, clients, session);
      if (options.workloads.contains(Workload.FIXED)) {
        out.println(measure(trials.fixed()));
      }
      if (options.workloads.contains(Workload.VIOLATIONS)) {
        out.println(measure(trials.violations()));
      }
      // Last, because it may leave a broker running.
      if (!options.lineitemContenders().isEmpty()) {
        out.println(measure(trials.lineitem()));
      }
    }
  }

  private String measure(Trial trial) throws IOException, InterruptedException, SQLException {
    Map<Method, List<Timing>> timings =
        new Rounds(trial.table(), trial.expected(), this::flushDisks, System.err)
            .run(trial.contenders(), options.warmUps, options.rounds);
    trial.table().drop();
    return trial.title() + ":\n\n" + Report.of(timings, trial.bytes()) + "\n";
  }

  /** The broker leaves its writes to the system, which would make them in somebody else's run. */
  private void flushDisks() throws IOException, InterruptedException {
    clients.run("sync", new ProcessBuilder("sync"));
  }

  private String heading(String client) {
    return String.format(
        Locale.ROOT,
        """
        - Machine: %s
        - Server: %s, with %s
        - Client: %s
        - Rounds: %d, and %d before them to warm up; contents and rejects checked after every run
        """,
        machine,
        server.describe(),
        new TreeMap<>(SETTINGS),
        client,
        options.rounds,
        options.warmUps);
  }
}

package io.pgchute.benchmarks;

import io.pgchute.stack.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One whole benchmark: the server, the input, the rounds and the report. */
final class Comparison {
  private static final Map<String, String> SETTINGS =
      Map.of("shared_buffers", "2GB", "max_wal_size", "16GB", "fsync", "on");

  private final Options options;
  private final Path pgchute;
  private final Workspace workspace;
  private final String machine;
  private final EmbeddedPostgres server;
  private final Clients clients;
  private final Psql psql;

  Comparison(Options options, Path pgchute, Workspace workspace) throws IOException {
    this.options = options;
    this.pgchute = pgchute;
    this.workspace = workspace;
    machine = Machine.describe(workspace.scratch(""));
    server = EmbeddedPostgres.start(workspace.scratch("postgres"), SETTINGS);
    workspace.onClose(server::close);
    clients = new Clients(server, workspace);
    psql = new Psql(clients);
  }

  /** Returns the report. */
  String run() throws IOException, InterruptedException, SQLException {
    String client = psql.version();
    System.err.println("Preparing " + inputName(".csv"));
    Path csv =
        workspace.input(
            inputName(".csv"), file -> Lineitem.generate(options.scale.doubleValue(), file));
    try (Connection session =
        DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password())) {
      TargetTable table = new TargetTable(session, Lineitem.TABLE, Lineitem.COLUMNS);
      Contents expected = loadReference(table, csv);
      Map<Method, Contender> contenders = new EnumMap<>(Method.class);
      for (Method method : options.contenders) {
        contenders.put(method, prepare(method, csv));
      }
      Map<Method, List<Timing>> timings =
          new Rounds(table, expected, this::flushDisks, System.err)
              .run(contenders, options.warmUps, options.rounds);
      return heading(client, expected.rows(), Files.size(csv))
          + Report.of(timings, Files.size(csv));
    }
  }

  /** An untimed {@code \copy}, whose rows stay in the table for the binary file to be made from. */
  private Contents loadReference(TargetTable table, Path csv)
      throws IOException, InterruptedException, SQLException {
    table.renew();
    psql.copyFrom(csv, "csv").load();
    Contents reference = table.contents();
    try (Stream<String> lines = Files.lines(csv)) {
      reference.require(lines.count(), reference.hash(), Method.COPY.label());
    }
    return reference;
  }

  private Contender prepare(Method method, Path csv) throws IOException, InterruptedException {
    return switch (method) {
      case COPY -> psql.copyFrom(csv, "csv");
      case BINARY ->
          psql.copyFrom(workspace.input(inputName(".bin"), psql::exportBinary), "binary");
      case DIRECT -> launcher(options.loadJvm, options.loadArguments).direct(csv);
      case KAFKA -> ThroughKafka.start(launcher(options.serveJvm, options.serveArguments), csv);
    };
  }

  private Launcher launcher(String jvmOptions, List<String> arguments)
      throws IOException, InterruptedException {
    Launcher launcher = new Launcher(pgchute, clients, jvmOptions, arguments);
    launcher.build();
    return launcher;
  }

  /** The broker leaves its writes to the system, which would make them in somebody else's run. */
  private void flushDisks() throws IOException, InterruptedException {
    clients.run("sync", new ProcessBuilder("sync"));
  }

  private String inputName(String extension) {
    return Lineitem.TABLE + "-" + options.scale.stripTrailingZeros().toPlainString() + extension;
  }

  private String heading(String client, long rows, long bytes) {
    return String.format(
        Locale.ROOT,
        """
        - Workload: TPC-H lineitem at scale %s, %,d rows, %.1f MB of CSV, empty table, no index
        - Machine: %s
        - Server: %s, with %s
        - Client: %s
        - Rounds: %d, and %d before them to warm up; contents checked after every run

        """,
        options.scale.toPlainString(),
        rows,
        bytes / 1e6,
        machine,
        server.describe(),
        new TreeMap<>(SETTINGS),
        client,
        options.rounds,
        options.warmUps);
  }
}

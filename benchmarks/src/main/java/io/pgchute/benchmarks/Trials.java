package io.pgchute.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Sets up each trial: its input files, its table, and what an untimed COPY leaves there. */
record Trials(Options options, Path pgchute, Clients clients, Connection session) {
  private static final long CONSTRAINED_ROWS = 1_000_000;
  private static final int ROWS_PER_MALFORMED = 100;
  private static final int ROWS_PER_VIOLATION = 1000;

  /** The plain load, and those that are measured against it. They share its runs. */
  Trial lineitem() throws IOException, InterruptedException, SQLException {
    Path csv = lineitemFile();
    TargetTable table = new TargetTable(session, Lineitem.TABLE, Lineitem.COLUMNS);
    Contents plain = loadReference(table, csv);
    Map<Method, Contender> contenders = new EnumMap<>(Method.class);
    for (Method method : options.lineitemContenders()) {
      contenders.put(method, onLineitem(method, csv, plain.rows()));
    }
    Map<Method, Contents> others = new EnumMap<>(Method.class);
    if (contenders.containsKey(Method.FILTER)) {
      table.execute(Lineitem.FILTER_DEFINITION);
      others.put(Method.FILTER, table.contents(Lineitem.FILTERED_ROW));
    }
    String title =
        "TPC-H lineitem at scale " + scale() + describe(plain, csv, "CSV, empty table, no index");
    return new Trial(title, Files.size(csv), table, contenders, m -> others.getOrDefault(m, plain));
  }

  Trial violations() throws IOException, InterruptedException, SQLException {
    Path all = lineitemFile();
    Path csv = input("constrained.csv", file -> BadRows.head(all, scaled(CONSTRAINED_ROWS), file));
    Path dirty =
        input(
            "violations.csv",
            file -> BadRows.add(csv, ROWS_PER_VIOLATION, BadRows::violation, file));
    TargetTable table =
        new TargetTable(session, Lineitem.TABLE, Lineitem.COLUMNS + Lineitem.CONSTRAINTS);
    Contents clean = loadReference(table, csv);
    Map<Method, Contender> contenders = new EnumMap<>(Method.class);
    contenders.put(Method.DIRECT, loader().direct(csv, table.name()));
    contenders.put(
        Method.VIOLATIONS,
        loader().rejecting(dirty, table.name(), clean.rows() / ROWS_PER_VIOLATION));
    String title =
        "The start of lineitem"
            + describe(clean, csv, "CSV, empty table with a primary key and a CHECK");
    return new Trial(title, Files.size(csv), table, contenders, method -> clean);
  }

  Trial fixed() throws IOException, InterruptedException, SQLException {
    long rows = scaled(FixedRecords.ROWS);
    Path records = input("fixed.dat", file -> FixedRecords.write(rows, file));
    Path binary = input("fixed.bin", file -> FixedRecords.writeForCopy(rows, file));
    TargetTable table = new TargetTable(session, FixedRecords.TABLE, FixedRecords.COLUMNS);
    Map<Method, Contender> contenders = new EnumMap<>(Method.class);
    Contender copy = new Psql(clients).copyFrom(binary, table.name(), "binary");
    Contents expected = loadReference(table, copy, rows);
    contenders.put(Method.BINARY, copy);
    contenders.put(
        Method.DIRECT,
        loader()
            .direct(records, table.name(), "--format", "fixed", "--layout", FixedRecords.layout()));
    if (options.pgBulkload != null) {
      table.execute("CREATE EXTENSION pg_bulkload");
      contenders.put(Method.PG_BULKLOAD, new PgBulkload(options.pgBulkload, clients, records));
    }
    String title =
        "Fixed-length records" + describe(expected, records, "input, empty table, no index");
    return new Trial(title, Files.size(records), table, contenders, method -> expected);
  }

  private Contender onLineitem(Method method, Path csv, long rows)
      throws IOException, InterruptedException {
    Psql psql = new Psql(clients);
    return switch (method) {
      case COPY -> psql.copyFrom(csv, Lineitem.TABLE, "csv");
      case BINARY ->
          psql.copyFrom(input("lineitem.bin", psql::exportBinary), Lineitem.TABLE, "binary");
      case DIRECT -> loader().direct(csv, Lineitem.TABLE);
      case KAFKA -> ThroughKafka.start(launcher(options.serveJvm, options.serveArguments), csv);
      case MALFORMED -> {
        Path dirty =
            input(
                "malformed.csv",
                file -> BadRows.add(csv, ROWS_PER_MALFORMED, BadRows::malformed, file));
        yield loader().rejecting(dirty, Lineitem.TABLE, rows / ROWS_PER_MALFORMED);
      }
      case FILTER ->
          loader().direct(csv, Lineitem.TABLE, "--filter", Lineitem.FILTER, "--header", "none");
      case VIOLATIONS, PG_BULKLOAD ->
          throw new IllegalArgumentException(method + " has its own table");
    };
  }

  private Contents loadReference(TargetTable table, Path csv)
      throws IOException, InterruptedException, SQLException {
    try (Stream<String> lines = Files.lines(csv)) {
      return loadReference(
          table, new Psql(clients).copyFrom(csv, table.name(), "csv"), lines.count());
    }
  }

  /** Its rows stay in the table, for the binary file to be made from. */
  private static Contents loadReference(TargetTable table, Contender copy, long rows)
      throws IOException, InterruptedException, SQLException {
    table.renew();
    copy.load();
    Contents reference = table.contents();
    reference.require(rows, reference.hash(), Method.COPY.label());
    return reference;
  }

  private Path lineitemFile() throws IOException, InterruptedException {
    return input("lineitem.csv", file -> Lineitem.generate(options.scale.doubleValue(), file));
  }

  private Path input(String name, Workspace.Maker maker) throws IOException, InterruptedException {
    String scaledName = name.replace(".", "-" + scale() + ".");
    System.err.println("Preparing " + scaledName);
    return clients.workspace().input(scaledName, maker);
  }

  private Launcher loader() throws IOException, InterruptedException {
    return launcher(options.loadJvm, options.loadArguments);
  }

  private Launcher launcher(String jvmOptions, List<String> arguments)
      throws IOException, InterruptedException {
    Launcher launcher = new Launcher(pgchute, clients, jvmOptions, arguments);
    launcher.build();
    return launcher;
  }

  private long scaled(long rows) {
    return options.scale.multiply(BigDecimal.valueOf(rows)).longValue();
  }

  private String scale() {
    return options.scale.stripTrailingZeros().toPlainString();
  }

  private static String describe(Contents contents, Path file, String rest) throws IOException {
    return String.format(
        Locale.ROOT, ", %,d rows, %.1f MB of %s", contents.rows(), Files.size(file) / 1e6, rest);
  }
}

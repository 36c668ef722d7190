package io.pgchute.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The trials that fill a partitioned table. */
record PartitionedTrials(Bench bench) {
  private static final long READINGS = 3_000_000;

  private static final String ACCOUNTS = "pgbench_accounts";
  private static final String ACCOUNT_COLUMNS =
      "aid integer NOT NULL, bid integer, abalance integer, filler char(84)";
  private static final String ADD_KEY = "ALTER TABLE pgbench_accounts ADD PRIMARY KEY (aid)";
  private static final long ACCOUNT_ROWS = 10_000_000;
  private static final int ACCOUNTS_PER_BRANCH = 100_000;
  private static final int ACCOUNT_PARTITIONS = 10;

  Trial readings(int partitions) throws IOException, InterruptedException, SQLException {
    Readings readings = new Readings(bench.scaled(READINGS), partitions);
    String name = Readings.TABLE + "-" + partitions;
    Dataset data = new Dataset(bench, name, Readings.COLUMNS, readings::writeCsv);
    Contents contents = new Contents(readings.rows(), data.contents().hash(), 1);
    Database database = bench.database();
    database.execute(readings.definition());
    database.execute("DROP SCHEMA nursery CASCADE");
    String into = String.format(Locale.ROOT, "CSV, round robin to %,d partitions", partitions);
    return new Trial(
        Bench.describe("A timestamp and five integers", readings.rows(), data.csv(), into),
        Files.size(data.csv()),
        new TargetTable(
            database, Readings.TABLE, () -> database.execute("TRUNCATE " + Readings.TABLE)),
        method ->
            switch (method) {
              case COPY -> bench.psql().copyFrom(data.csv(), Readings.TABLE, "csv");
              case BINARY_LEAVES ->
                  leafByLeaf(bench.input(name + ".leaves", readings::writeLeaves), partitions);
              case DIRECT -> bench.loader().direct(data.csv(), Readings.TABLE);
              default -> throw Trial.hasNo(method);
            },
        method -> bench.promise(method, contents, false, false));
  }

  private Contender leafByLeaf(Path folder, int partitions) throws IOException {
    List<String> script = new ArrayList<>(List.of("BEGIN"));
    for (int day = 0; day < partitions; day++) {
      script.add(Psql.copyLine(Readings.leaf(day), folder.resolve(Readings.leaf(day)), "binary"));
    }
    script.add("COMMIT");
    return bench.psql().script(folder, script);
  }

  /** The table and the rows that pgbench makes at its scale of 100. */
  Trial accounts() throws IOException, InterruptedException, SQLException {
    long rows = bench.scaled(ACCOUNT_ROWS);
    Dataset data = new Dataset(bench, "accounts", ACCOUNT_COLUMNS, f -> writeAccounts(rows, f));
    Contents contents = new Contents(rows, data.contents().hash(), 1);
    return new Trial(
        Bench.describe(
            ACCOUNTS,
            rows,
            data.csv(),
            "CSV, to 10 frozen, indexed and analyzed partitions. VACUUM and the primary key follow"
                + " `\\copy`, on its clock; pgchute uses --mode swap-partitions"),
        Files.size(data.csv()),
        TargetTable.madeBy(bench.database(), ACCOUNTS, accountsDefinition(rows)),
        method ->
            method == Method.COPY
                ? copyVacuumAndKey(data.csv())
                : bench.inLanes(data.csv(), ACCOUNTS, "--mode", "swap-partitions"),
        method -> bench.promise(method, contents, true, true));
  }

  private Contender copyVacuumAndKey(Path csv) throws IOException {
    List<String> script =
        List.of(
            Psql.copyLine(ACCOUNTS, csv, "csv"), "VACUUM (FREEZE, ANALYZE) " + ACCOUNTS, ADD_KEY);
    Contender timed = bench.psql().script(csv.resolveSibling(""), script);
    return () -> {
      bench
          .database()
          .execute("ALTER TABLE pgbench_accounts DROP CONSTRAINT pgbench_accounts_pkey");
      return timed.load();
    };
  }

  private static List<String> accountsDefinition(long rows) {
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE TABLE %s (%s) PARTITION BY RANGE (aid)".formatted(ACCOUNTS, ACCOUNT_COLUMNS));
    for (int part = 1; part <= ACCOUNT_PARTITIONS; part++) {
      statements.add(
          "CREATE TABLE %1$s_%2$s PARTITION OF %1$s FOR VALUES FROM (%3$s) TO (%4$s)"
              .formatted(
                  ACCOUNTS,
                  part,
                  1 + rows * (part - 1) / ACCOUNT_PARTITIONS,
                  1 + rows * part / ACCOUNT_PARTITIONS));
    }
    statements.add(ADD_KEY);
    return statements;
  }

  private static void writeAccounts(long rows, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long row = 0; row < rows; row++) {
        out.append((row + 1) + "," + (row / ACCOUNTS_PER_BRANCH + 1) + ",0,\"\"\n");
      }
    }
  }
}

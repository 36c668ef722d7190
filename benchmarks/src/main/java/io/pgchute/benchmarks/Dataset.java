package io.pgchute.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A CSV file, and what is derived from it. That is kept with the inputs, and comes from an untimed
 * {@code \copy} into a table with no index, so it owes nothing to pgchute.
 */
final class Dataset {
  private final Bench bench;
  private final String name;
  private final String columns;
  private final Path csv;
  private boolean loaded;

  Dataset(Bench bench, String name, String columns, Workspace.Maker maker)
      throws IOException, InterruptedException, SQLException {
    this.bench = bench;
    this.name = name;
    this.columns = columns;
    this.csv = bench.input(name + ".csv", maker);
  }

  static Dataset lineitem(Bench bench) throws IOException, InterruptedException, SQLException {
    double scale = bench.options().scale.doubleValue();
    return new Dataset(
        bench, Lineitem.TABLE, Lineitem.COLUMNS, file -> Lineitem.generate(scale, file));
  }

  Path csv() {
    return csv;
  }

  /** So many rows, after the first {@code skipped}. */
  Dataset slice(long skipped, long rows) throws IOException, InterruptedException, SQLException {
    return new Dataset(
        bench,
        name + "-" + skipped + "-" + (skipped + rows),
        columns,
        file -> {
          try (Stream<String> lines = Files.lines(csv);
              Writer out = Files.newBufferedWriter(file)) {
            for (Iterator<String> wanted = lines.skip(skipped).limit(rows).iterator();
                wanted.hasNext(); ) {
              out.append(wanted.next()).append('\n');
            }
          }
        });
  }

  /** One run of rows for each lane. */
  List<Dataset> parts() throws IOException, InterruptedException, SQLException {
    long rows = contents().rows();
    int count = bench.options().lanes;
    List<Dataset> parts = new ArrayList<>();
    for (int part = 0; part < count; part++) {
      long first = rows * part / count;
      parts.add(slice(first, rows * (part + 1) / count - first));
    }
    return parts;
  }

  Contents contents() throws IOException, InterruptedException, SQLException {
    return contents("contents", "t.*");
  }

  /** What a table would hold that had these expressions of each row. */
  Contents contents(String kind, String row)
      throws IOException, InterruptedException, SQLException {
    Workspace.Maker maker = file -> Files.writeString(file, reference().contents(row).format());
    return Contents.parse(Files.readString(bench.input(name + "." + kind, maker)));
  }

  /** Of lineitem, in COPY's binary format. */
  Path binary() throws IOException, InterruptedException, SQLException {
    return bench.input(
        name + ".bin",
        file -> bench.psql().exportBinary(Lineitem.UNPADDED_ROWS + reference().name(), file));
  }

  private TargetTable reference() throws IOException, InterruptedException, SQLException {
    String table = "reference_" + name.replace('-', '_');
    String create = "CREATE UNLOGGED TABLE %s (%s) WITH (autovacuum_enabled = off)";
    TargetTable reference =
        TargetTable.madeBy(bench.database(), table, List.of(create.formatted(table, columns)));
    if (!loaded) {
      reference.renewal().run();
      bench.psql().copyFrom(csv, table, "csv").load();
      loaded = true;
    }
    return reference;
  }
}

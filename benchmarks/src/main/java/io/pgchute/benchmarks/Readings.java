package io.pgchute.benchmarks;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;

/** Rows of a timestamp and five integers, dealt round robin to one range partition for each day. */
record Readings(long rows, int partitions) {
  static final String TABLE = "readings";
  static final String COLUMNS =
      "taken timestamp, a integer, b integer, c integer, d integer, e integer";

  /** Also the epoch of PostgreSQL's binary timestamps. */
  private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);

  private static final int INTEGERS = 5;
  private static final int SECONDS_A_DAY = 86_400;
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  static String leaf(int day) {
    return TABLE + "_" + day;
  }

  String definition() {
    StringBuilder sql = new StringBuilder();
    sql.append("CREATE TABLE %s (%s) PARTITION BY RANGE (taken);".formatted(TABLE, COLUMNS));
    for (int day = 0; day < partitions; day++) {
      sql.append(
          "CREATE TABLE %s PARTITION OF %s FOR VALUES FROM ('%s') TO ('%s');"
              .formatted(leaf(day), TABLE, FIRST_DAY.plusDays(day), FIRST_DAY.plusDays(day + 1L)));
    }
    return sql.toString();
  }

  void writeCsv(Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long row = 0; row < rows; row++) {
        out.append(TIMESTAMP.format(FIRST_DAY.atStartOfDay().plusSeconds(second(row))));
        for (int value : integers(row)) {
          out.append(',').append(Integer.toString(value));
        }
        out.append('\n');
      }
    }
  }

  /** The same rows in COPY's binary format, in a file for each partition, which has its name. */
  void writeLeaves(Path folder) throws IOException {
    Files.createDirectory(folder);
    for (int day = 0; day < partitions; day++) {
      try (DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(Files.newOutputStream(folder.resolve(leaf(day)))))) {
        out.writeBytes(FixedRecords.SIGNATURE);
        out.writeLong(0);
        for (long row = day; row < rows; row += partitions) {
          out.writeShort(1 + INTEGERS);
          out.writeInt(Long.BYTES);
          out.writeLong(second(row) * 1_000_000);
          for (int value : integers(row)) {
            out.writeInt(Integer.BYTES);
            out.writeInt(value);
          }
        }
        out.writeShort(-1);
      }
    }
  }

  private long second(long row) {
    return row % partitions * SECONDS_A_DAY + row / partitions % SECONDS_A_DAY;
  }

  private static int[] integers(long row) {
    return new SplittableRandom(row).ints(INTEGERS, 0, 1_000_000).toArray();
  }
}

package io.pgchute.faults;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A file whose rows follow from its seed. Every row carries the file's number, so a table says
 * which file each of its rows came from.
 */
record InputFile(int number, String table, int rows, long seed) {
  private static final String HEADER = "file,n,small,big,day,note,gate";
  private static final List<String> NOTES =
      List.of("plain", "a, comma", "say \"so\"", "two\nlines", "naïve 東京", "");

  /** Both numbers are exact in the float type of their width, to which a fault may alter them. */
  record Row(int n, double small, double big, LocalDate day, String note, boolean gate) {}

  String name() {
    return String.format(Locale.ROOT, "%05d.csv", number);
  }

  /** One row is the gate row. About one in ten repeats an earlier row, near or far: a true twin. */
  List<Row> content() {
    SplittableRandom random = new SplittableRandom(seed);
    int gate = random.nextInt(rows);
    List<Row> content = new ArrayList<>(rows);
    for (int n = 0; n < rows; n++) {
      if (n > 0 && n != gate && random.nextInt(10) == 0) {
        content.add(content.get(random.nextBoolean() ? n - 1 : random.nextInt(n)));
      } else {
        content.add(
            new Row(
                n,
                random.nextInt(1, 1 << 24),
                (double) random.nextLong(1, 1L << 53),
                LocalDate.ofEpochDay(random.nextInt(30_000)),
                NOTES.get(random.nextInt(NOTES.size())),
                n == gate));
      }
    }
    return content;
  }

  String csv() {
    StringBuilder csv = new StringBuilder(HEADER).append('\n');
    for (Row row : content()) {
      csv.append(number).append(',').append(row.n()).append(',');
      csv.append((long) row.small()).append(',').append((long) row.big()).append(',');
      csv.append(row.day()).append(",\"").append(row.note().replace("\"", "\"\"")).append("\",");
      csv.append(row.gate()).append('\n');
    }
    return csv.toString();
  }

  @Override
  public String toString() {
    return table + "/" + name();
  }
}

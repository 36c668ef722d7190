package io.pgchute.core.write.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the SQL for a table {@code t} with a random tree of partitions, and for rows to route. */
final class RandomTree {
  /**
   * A column that may be a key.
   *
   * @param raw its type without the typmod, in which values are sent
   * @param values an array of texts
   */
  record Kind(String name, String type, String raw, String values) {}

  private static final String TEXTS =
      """
      array['', ' ', 'a', 'a ', 'a    ', 'ab', 'it''s', 'b\\c', 'NULL', 'é', 'éé   ', 'Z', '😀', '(,)', '"{']""";
  private static final String MOMENTS =
      """
      '{-infinity, infinity, 0044-03-15 12:00 BC, 1850-01-02 03:04:05, 1999-12-31 23:59:58.5,
        1999-12-31 23:59:59.5, 2000-01-01, 2000-01-01 00:00:00.000001, 2025-10-26 00:30,
        2025-10-26 01:30, 2025-02-03 23:59:59.5, 2025-02-04, 2025-03-02, 12345-01-01}'::text[]""";
  private static final String NUMBERS =
      """
      '{NaN, 0, 0.000, 1, 1.00, -1, 0.005, 0.0049, -0.005, 0.00000001, 9999.995, 10000, 1e8, 49, 50,
        -9999.995, -10000.0001, 12345678.9012, 1.5, 1.50001, -1.5, -1.50001}'::text[]""";

  static final List<Kind> KINDS =
      List.of(
          plain("i2", "int2", "'{-32768, -256, -1, 0, 1, 255, 256, 32767}'::text[]"),
          plain("i4", "int4", "'{-2147483648, -70000, -1, 0, 1, 2, 65536, 2147483647}'::text[]"),
          plain(
              "i8",
              "int8",
              "'{-9223372036854775808, -4294967297, -1, 0, 1, 2, 4294967296, 9223372036854775807}'::text[]"),
          plain("b", "bool", "'{t, f}'::text[]"),
          plain("d", "date", MOMENTS),
          plain("ts", "timestamp", MOMENTS),
          plain("tz", "timestamptz", MOMENTS),
          new Kind("ts0", "timestamp(0)", "timestamp", MOMENTS),
          new Kind(
              "tm",
              "time(1)",
              "time",
              "'{00:00, 00:00:00.04, 00:00:00.05, 12:00, 23:59:59.96, 24:00}'::text[]"),
          new Kind(
              "tx",
              "text collate \"C\"",
              "text",
              TEXTS
                  + " || array(select left('abcdefghijklmnopqrstuvwxyz', n) from generate_series(1, 26) n)"),
          new Kind("vc", "varchar(4) collate \"C\"", "text", TEXTS),
          new Kind("ch", "char(4) collate \"C\"", "text", TEXTS),
          plain("u", "uuid", "array(select md5(n::text) from generate_series(1, 12) n)"),
          plain("e", "size", "'{small, medium, large, ünder}'::text[]"),
          new Kind("dom", "wrapped", "int", "'{-5, 0, 5, 10, 15}'::text[]"),
          plain("n", "numeric", NUMBERS + " || '{Infinity, -Infinity, 1e100, -1e-100}'"),
          new Kind("n2", "numeric(12, 2)", "numeric", NUMBERS),
          new Kind("nr", "numeric(12, -2)", "numeric", NUMBERS));

  static final String TYPES =
      """
      create type size as enum ('small', 'large');
      alter type size add value 'medium' before 'large';
      alter type size add value 'ünder' before 'small';
      create domain inner_one as int; create domain wrapped as inner_one;""";

  private static final int LEAST = -1;
  private static final int GREATEST = Integer.MAX_VALUE;

  private final Random random;
  private final Map<Kind, List<String>> literals;
  private final StringBuilder sql = new StringBuilder();
  private int tables;

  /** Takes each kind's distinct values as literals, in the server's order. */
  RandomTree(long seed, Map<Kind, List<String>> literals) {
    this.random = new Random(seed);
    this.literals = literals;
  }

  /** The root has this key column first, and this strategy. */
  String create(Kind first, String strategy) {
    table("t", first, strategy, 0);
    return sql.toString();
  }

  private static Kind plain(String name, String type, String values) {
    return new Kind(name, type, type, values);
  }

  private void table(String name, Kind first, String strategy, int depth) {
    List<Kind> key = new ArrayList<>(List.of(first));
    while (!strategy.equals("list") && key.size() < 3 && random.nextInt(3) == 0) {
      key.add(pick(KINDS));
    }
    String names = key.stream().map(Kind::name).collect(Collectors.joining(", "));
    columns(name, " partition by " + strategy + " (" + names + ")");
    List<String> bounds =
        new ArrayList<>(
            switch (strategy) {
              case "range" -> ranges(key);
              case "list" -> lists(first);
              default -> hashes();
            });
    if (!strategy.equals("hash") && random.nextBoolean()) {
      bounds.add("default");
    }
    Collections.shuffle(bounds, random);
    for (String bound : bounds) {
      String child = "p" + tables++;
      if (depth < 2 && random.nextInt(8) == 0) {
        table(child, pick(KINDS), pick(List.of("range", "list", "hash")), depth + 1);
      } else {
        columns(child, "");
      }
      sql.append("alter table " + name + " attach partition " + child + " " + bound + ";\n");
    }
  }

  /** Every table has its own order of columns, and a dropped one among them. */
  private void columns(String name, String rest) {
    List<String> columns = new ArrayList<>(List.of("id int", "gone int"));
    KINDS.forEach(kind -> columns.add(kind.name() + " " + kind.type()));
    Collections.shuffle(columns, random);
    sql.append("create table " + name + " (" + String.join(", ", columns) + ")" + rest + ";\n");
    sql.append("alter table " + name + " drop column gone;\n");
  }

  private List<String> ranges(List<Kind> key) {
    TreeSet<int[]> points = new TreeSet<>(Arrays::compare);
    for (int i = 0; i < 6; i++) {
      int[] point = new int[key.size()];
      for (int at = 0; at < point.length; at++) {
        boolean open = at > 0 && (point[at - 1] == LEAST || point[at - 1] == GREATEST);
        int finite = random.nextInt(literals.get(key.get(at)).size());
        point[at] =
            open ? point[at - 1] : random.nextInt(5) == 0 ? pick(List.of(LEAST, GREATEST)) : finite;
      }
      points.add(point);
    }
    List<String> bounds = new ArrayList<>();
    for (int[] upper : points.tailSet(points.first(), false)) {
      if (random.nextInt(5) > 0) {
        bounds.add(
            "for values from " + spelled(key, points.lower(upper)) + " to " + spelled(key, upper));
      }
    }
    return bounds;
  }

  private String spelled(List<Kind> key, int[] point) {
    return IntStream.range(0, point.length)
        .mapToObj(
            i ->
                point[i] == LEAST
                    ? "minvalue"
                    : point[i] == GREATEST ? "maxvalue" : literals.get(key.get(i)).get(point[i]))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private List<String> lists(Kind kind) {
    List<String> values = new ArrayList<>(literals.get(kind));
    values.add("null");
    return values.stream()
        .collect(
            Collectors.groupingBy(
                value -> random.nextInt(5), TreeMap::new, Collectors.joining(", ")))
        .tailMap(1)
        .values()
        .stream()
        .map(list -> "for values in (" + list + ")")
        .toList();
  }

  private List<String> hashes() {
    List<String> bounds = new ArrayList<>();
    String bound = "for values with (modulus %d, remainder %d)";
    for (int remainder = 0; remainder < 3; remainder++) {
      int choice = random.nextInt(4);
      bounds.add(bound.formatted(choice == 0 ? 3 : 6, remainder));
      if (choice > 1) {
        bounds.add(bound.formatted(6, remainder + 3));
      }
    }
    return bounds;
  }

  private <T> T pick(List<T> from) {
    return from.get(random.nextInt(from.size()));
  }
}

package io.pgchute.fuzz;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.api.SilentCloseable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fuzz targets by name, and the entry points that Jazzer looks for. */
public final class Targets {
  private static @Nullable Property chosen;

  private Targets() {}

  /** Writes each target's seeds into a folder of its own, and prints its name. */
  public static void main(String[] arguments) throws IOException {
    for (Map.Entry<String, Property> target : all().entrySet()) {
      Path folder = Files.createDirectories(Path.of(arguments[0], target.getKey()));
      List<byte[]> seeds = target.getValue().seeds();
      for (int i = 0; i < seeds.size(); i++) {
        Files.write(folder.resolve("seed-" + i), seeds.get(i));
      }
      System.out.println(target.getKey());
    }
  }

  public static void fuzzerInitialize(String[] arguments) throws SQLException {
    chosen = Objects.requireNonNull(all().get(arguments[0]), arguments[0]);
    // Jazzer takes any connection for a finding, unless it is told of the target's own server.
    SilentCloseable ownServer =
        BugDetectors.allowNetworkConnections(
            (host, port) -> host.equals("127.0.0.1") || host.equals("localhost"));
    try (ownServer) {
      chosen.open();
    }
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    Objects.requireNonNull(chosen).check(input);
  }

  private static Map<String, Property> all() {
    Map<String, Property> all = new LinkedHashMap<>();
    addFormats(all);
    addEncoders(all);
    return all;
  }

  private static void addFormats(Map<String, Property> all) {
    String csv = "id,v\n1,\"a\n\"\"b\"\"\"\r\n2,\n\n3,c\\\"d";
    String text = "1\ta\\tb\\\nc\r\n2\t\\N\n3\t\\x41\\101\n\\.\n";
    String binary =
        "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0"
            + "\0\2\0\0\0\1a\377\377\377\377".repeat(3)
            + "\377\377";
    String jsonl =
        "{\"a\":\"x\\n\\u00e9\",\"b\":1}\n\n{\"c\":{\"k\":[null]},\"d\":[[1,2],[3,null]],\"e\":true}\r\n";
    all.put(
        "sniffed",
        new SameRecords(
            "|encoding=UTF-16LE|encoding=Shift_JIS|skip=1",
            csv,
            "Title\n\nid;v\n1;a\n;\n",
            "sep=|\r1|a|\r",
            "\377\376a\0,\0b\0\n\0",
            text,
            binary,
            jsonl));
    all.put(
        "csv",
        new SameRecords(
            "format=csv delimiter=, quote=\"|format=csv quoting=copy|format=csv escape=\\"
                + "|format=csv quoting=copy escape=\\|format=csv quote=none",
            csv));
    all.put("copy-text", new SameRecords("format=text|format=text delimiter=, skip=1", text));
    all.put("copy-binary", new SameRecords("format=binary|format=binary skip=1", binary));
    all.put(
        "fixed",
        new SameRecords(
            "layout=a:2,b:3|layout=a:1,-:1,b:2 encoding=Shift_JIS|layout=a:2,b:2 stride=5"
                + "|layout=a:VARCHAR(3),b:INTEGER(4),c:DOUBLE",
            " 1abc\n 2\303\251  \r\n\n3",
            "12ab\n34cd\n",
            "ab \1\0\0\0\0\0\0\0\0\0\360?".repeat(2)));
    all.put("jsonl", new SameRecords("format=jsonl|format=jsonl skip=1", jsonl));
  }

  private static void addEncoders(Map<String, Property> all) {
    String stamps = "2026-04-13 09:30:15.123456+05:30|13/04/26 9:30 PM|2025-10-26T02:30";
    all.put("integer", new SameValue("int2|int4|int8", "42|-32768|+9223372036854775807"));
    all.put("float", new SameValue("float4|float8", "1.5|-2.2250738585072014e-307|3.4e37"));
    all.put(
        "numeric",
        new SameValue("numeric|numeric(6,2)|numeric(3,3)", "9999.994|-.5|123456789012.00001"));
    all.put("boolean", new SameValue("bool", "true|Off|1"));
    all.put(
        "text", new SameValue("text|varchar(4)|char(4)", "abc |é€😀|plain text of some length"));
    all.put("date", new SameValue("date", "2024-02-29|" + stamps));
    all.put(
        "time", new SameValue("time|time(0)|timetz|timetz(2)", "23:59:59.9999995-15:59|9:30 PM Z"));
    all.put("timestamp", new SameValue("timestamp|timestamptz|timestamptz(0)", stamps));
    all.put("uuid", new SameValue("uuid", "0123abcd-0123-4567-89ab-0123456789AB"));
    all.put("bytea", new SameValue("bytea", "\\x00ff|a\\\\\\377"));
    all.put(
        "json",
        new SameValue(
            "json|jsonb", "{\"a\": [1.5e3, true, null, {}], \"é\": \"\\n\\ud83d\\ude00\"}"));
    all.put("enum", new SameValue("level", "low|high|née"));
    all.put(
        "interval",
        new SameValue(
            "interval|interval year|interval minute to second(1)",
            "-1 year +2 mons +3 days -04:05:06.5|1 week 2 hours 3 mins 4.5 secs|P1Y-2M3W4DT5H6M7.5S"));
    all.put(
        "inet",
        new SameValue("inet|cidr", "10.128.0.0/9|2001:db8::/32|::ffff:1.2.3.4|1:2:3:4:5:6:7:8"));
    all.put(
        "array",
        new SameValue(
            "text[]|int[]|varchar(2)[]|level[]|jsonb[]|date[]",
            "{}|{{1, 2},{NULL,\"4\"}}|{low,\"a\\\"b\", c d }|{2026-04-13}"));
    all.put(
        "date-format",
        SameValue.byPattern(
            "date|timestamptz|timetz",
            "%a %d %b %Y %I:%M %p%z\nFri 03 Apr 2026 1:30 PM+02|yyyyMMdd'T'HHmmss.SSS\n20260403T101112.500"
                + "|DDD/YY HH24:MI\n366/24 23:59"));
    all.put(
        "decimal-comma",
        SameValue.withDecimalComma("numeric|float8|int", "1.234,56|-1 234 567|1,5e3"));
  }
}

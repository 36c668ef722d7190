package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY, for JSON, enums, intervals, timetz, addresses and arrays. */
class RichEncodersTest extends AgainstCopy {
  private static final String TYPES =
      """
      create type level as enum ('low', 'high', 'a "b" \\', 'née', 'NULL', '');
      create domain rank as level;
      create domain price as numeric(8,2);
      create domain code as char(4);
      create domain counts as int[];
      create domain document as jsonb
      """;
  private static final String ANY_SLIP = "019-+.:/ ,{}[]\"\\é€\t\0";
  private static final LoadSpec IN_BERLIN = LoadSpec.EMPTY.with(Option.TIMEZONE, "Europe/Berlin");

  private final Samples samples = new Samples(texts);

  @BeforeAll
  static void createTypes() throws SQLException {
    oracle.query(TYPES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "jsonb", "document"})
  void jsonEqualsCopy(String type) throws SQLException {
    check(
        oracle.column(type),
        texts.many(300, () -> samples.json(3)),
        "{}[]\",:\\ 01.eE-+udD8tn\f\1\0é",
        "| |[|]|[]]|[,]|[1,]|[1 2]|{,}|{\"a\"}|{\"a\":}|{\"a\":1,}|{1:2}|[}|{]|1 1|[][]|[[]1]|01|-|1.|.5|1.e1|1e|+1"
            + "|NaN|True|nul|nulll|'a'|\uFEFF1|1e131071|1e131072|1e-16383|1e-16384|0e9999999999"
            + "|\"\\u0000\"|{\"\\u0000\":1}|\"\\ud800\"|\"\\udc00\"|\"\\ud800\\ud800\"|\"\\ud800x\""
            + "|\"\\udc00\\ud800\"|\"\\ud800\\n\"|\"\\u12\"|\"\\u-123\"|\"\\x\"|\"\\|\"a\nb\"|"
            + "9".repeat(131_073)
            + "|0."
            + "1".repeat(16_384));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "jsonb"})
  void jsonLoadsUpToItsDepthAndIsRefusedBeyond(String type) throws SQLException {
    Oracle.Column column = oracle.column(type);
    String deepest = "{\"a\":".repeat(5000) + "\"[\\\"[\"" + "}".repeat(5000);
    assertThat(column.stored(deepest)).doesNotContain(Oracle.REFUSED);
    column.assertSameAsCopy(
        IntStream.of(128, 129, 5000).mapToObj(n -> "[".repeat(n) + "]".repeat(n)).toList());
    for (String deeper : List.of("[" + deepest + "]", "[".repeat(3_000_000))) {
      assertThat(column.refusal(deeper))
          .isEqualTo("The JSON is nested more than 5000 levels deep.");
    }
  }

  @Test
  void theSmallestServerStackHoldsTheJsonThatIsNotAskedAbout() throws SQLException {
    Oracle.Column column = oracle.column("jsonb");
    String deep = "{\"a\":".repeat(128) + "1" + "}".repeat(128);
    column.assertFast(List.of(deep));
    oracle.query("set max_stack_depth = '100kB'");
    try {
      assertThat(column.stored(deep)).doesNotContain(Oracle.REFUSED);
    } finally {
      oracle.query("reset max_stack_depth");
    }
  }

  @Test
  void enumsEqualCopy() throws SQLException {
    check(
        oracle.column("rank"), texts.many(60, () -> samples.of("label")), "lL é\0", "mid|LOW| low");
    List<String> labels = IntStream.range(0, 500).mapToObj(n -> "n" + n).toList();
    oracle.query("create type wide as enum ('" + String.join("','", labels) + "')");
    check(oracle.column("wide"), labels, "n019", "n".repeat(64));
    oracle.query("create type bare as enum ()");
    assertThat(oracle.column("bare").stored("", "a")).containsOnly(Oracle.REFUSED);
  }

  @ParameterizedTest
  @CsvSource({
    "interval,postgres",
    "interval,sql_standard",
    "interval(2),iso_8601",
    "interval year,postgres",
    "interval year to month,sql_standard",
    "interval day to minute,postgres",
    "interval second(0),postgres",
    "interval minute to second(3),postgres"
  })
  void intervalsEqualCopy(String type, String style) throws SQLException {
    List<String> usual =
        texts.many(300, samples::interval).stream()
            .filter(text -> !type.contains("minute to") || !text.matches("[^:]*:\\d+"))
            .toList();
    oracle.query("set intervalstyle = " + style);
    try {
      check(
          oracle.column(type),
          usual,
          "0169-+.: PTMSDsd@\0",
          "|5|1:30|-1:30|1:30.5|1 2:03|1-2|-1 day 2 hours|-1 days 02:00:00|-0 days 1:00:00|1 day ago|@ 1 day"
              + "|1 day 1 day|1 hour 1:00|2 days 1 year|1.5 days|1.0 days|1day|1 day |1 dayx|1 days 2|1:60|1:00:60"
              + "|0:00:00.0000005|178956971 years|2147483648 days|infinity|P|PT|P1|P1DT|PT1D|P1H|P1M1Y|P1.5D|P+1D"
              + "|PT1HT1M|P00010203|P0001-02-03|-P1D|p1d");
    } finally {
      oracle.query("reset intervalstyle");
    }
  }

  @ParameterizedTest
  @CsvSource({"timetz,UTC", "timetz(0),Asia/Tokyo", "timetz(3),America/New_York"})
  void zonedTimesEqualCopy(String type, String zone) throws SQLException {
    check(
        oracle.column(type, LoadSpec.EMPTY.with(Option.TIMEZONE, zone)),
        texts.many(
            200,
            () ->
                zone.equals("UTC") && texts.random.nextBoolean()
                    ? samples.time()
                    : samples.zonedTime()),
        "0123569-+.: \0",
        "|10:00|9:30 PM -05|24:00+01|23:59:59.9999995-15:59|10:00+16|10:00+01:02:03|10:00 EST|allballs");
  }

  @Test
  void anOffsetThatOnlyTextCanCarryIsRefused() throws SQLException {
    assertThat(oracle.column("timetz").refusal("9:00 A25")).contains("16 hours or more");
    assertThat(oracle.column("timetz[]").stored("{NULL,9:00 A15}", "{NULL,9:00 A-16}"))
        .containsExactly("{NULL,09:00:00-15}", Oracle.REFUSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"inet", "cidr"})
  void addressesEqualCopy(String type) throws SQLException {
    check(
        oracle.column(type),
        texts.many(400, () -> samples.of(type)),
        "01259afg.:/ %\0",
        "|10|10.1|10.1/16|10.0.0.1/8|10.0.0.1/33|10.0.0.1/08|010.0.0.1|1.2.3.4.|1.2.3.4.5|224.0.0.0|240.0.0.0"
            + "|0.0.0.0|0.0.0.0/0|0x0a000000|1.2.3.4/|:|::|:::|::/0|::/129|1:|:1|1::2::3|1:2:3:4:5:6:7::"
            + "|::2:3:4:5:6:7:8|1:2:3:4::5:6:7:8|1:2:3:4:5:6:7:8::|1:2:3:4:5:6:7|12345::|::1.2.3|::1.2.3.4"
            + "|::ffff:1.2.3.0/120|1:2:3:4:5:6:7:1.2.3.4|1.2.3.4::|fe80::1%eth0|10.128.0.0/9|10.192.0.0/9");
  }

  /** A type with an encoder, and the kind of text that fits it. */
  static Stream<String> elements() {
    return """
        smallint|integer
        int|integer
        bigint|integer
        real|decimal
        float8|decimal
        numeric|decimal
        numeric(7,2)|decimal
        price|decimal
        boolean|boolean
        text|text
        varchar(4)|text
        char(5)|text
        code|text
        date|date
        time(1)|time
        timetz|timetz
        timestamp(2)|timestamp
        timestamptz|timestamp
        interval|interval
        interval day to second(1)|interval
        uuid|uuid
        bytea|bytea
        json|json
        jsonb|json
        inet|inet
        cidr|cidr
        level|label
        rank|label
        counts|integer[]
        """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("elements")
  void arraysEqualCopy(String line) throws SQLException {
    List<String> parts = Texts.split(line);
    check(
        oracle.column(parts.get(0) + "[]", IN_BERLIN),
        texts.many(80, () -> samples.of(parts.get(1) + "[]")),
        "{{}},,\"\"\\  1N\t\13\0",
        "|{|}|{}}|{ }| {}|{} |{{}}|{{},{}}|{,}|{1,}|{,1}|{1 2}|{\"1\"2}|{1\"2\"}|{\"1\" \"2\"}|{\\1}|{\"\\1\"}"
            + "|{{1},2}|{1,{2}}|{{1},{2,3}}|{{1,2},{3}}|{{1}{2}}|{{{1}},{2}}|{{1},{{2}}}|{NULL}|{\"NULL\"}"
            + "|{N\\ULL}|{NULL 1}|[0:1]={1,2}|[1:1]={1,2}|{1}x|{\"1}|{\"1\\|[1,2]|{{{{{{{1}}}}}}}");
  }

  @Test
  void anEscapeInsideACharacterIsRefused() throws SQLException {
    byte[] field = {'{', '"', (byte) 0xc3, '\\', (byte) 0xa9, '"', '}'};
    oracle.column("text[]").assertBytesSameAsCopy(List.of(field));
  }

  @Test
  void anArrayBeyondSixDimensionsIsRefusedByName() throws SQLException {
    for (int depth : new int[] {7, 1_000_000}) {
      assertThat(oracle.column("int[]").refusal("{".repeat(depth) + "1" + "}".repeat(depth)))
          .contains("number of array dimensions", "exceeds the maximum allowed (6)");
    }
  }

  @Test
  void arraysFollowTheServersWordForNull() throws SQLException {
    oracle.query("set array_nulls = off");
    try {
      assertThat(oracle.column("text[]").stored("{NULL}")).containsExactly("{\"NULL\"}");
    } finally {
      oracle.query("reset array_nulls");
    }
  }

  @Test
  void datesInAnArrayFollowTheNamedOrderOrElseTheServers() throws SQLException {
    oracle.column("date[]").assertSameAsCopy(Texts.split("{13/04/2026}|{04/13/2026}|{2026/4/3}"));
    assertThat(oracle.column("date[]").refusal("{03/04/2026}")).contains("--date-order");
    assertThat(oracle.column("date[]").refusal("{03\\/04\\/2026}")).contains("--date-order");
    check(
        oracle.column("date[]", LoadSpec.EMPTY.with(Option.DATE_ORDER, "dmy")),
        Texts.split("{03/04/2026,13.4.26}|{2026-04-03}"),
        "1/",
        "{04/13/2026}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LATIN1", "SQL_ASCII", "EUC_JP"})
  void everyTypeEqualsCopyInADatabaseThatIsNotUtf8(String encoding) throws SQLException {
    String options = "ENCODING '" + encoding + "' LOCALE 'C' TEMPLATE template0";
    try (Oracle other = new Oracle(TestDatabase.create(options))) {
      other.query(TYPES);
      for (List<String> parts : elements().map(Texts::split).toList()) {
        for (String brackets : List.of("", "[]")) {
          List<String> usual = texts.many(12, () -> samples.of(parts.get(1) + brackets));
          other
              .column(parts.get(0) + brackets, IN_BERLIN.with(Option.DATE_ORDER, "ymd"))
              .assertSameAsCopy(texts.withSlips(usual, ANY_SLIP));
        }
      }
    }
  }
}

package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.testkit.TestDatabase;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY, for the types that only the server can read. */
class ServerConverterTest extends AgainstCopy {
  private static final String TYPES =
      """
        create extension hstore;
        create extension citext;
        create extension ltree;
        create extension cube;
        create schema "Odd.Schema";
        create type "Odd.Schema"."mo""od" as enum ('low', 'high', 'a "b" \\');
        create domain positive as int check (value > 0);
        create domain code as varchar(3);
        create domain inner_code as code;
        create domain codes as varchar(3)[];
        create domain years as interval year;
        create type pair as (a numeric(4,1), gone int, b code, c timestamptz);
        alter type pair drop attribute gone
        """;

  @BeforeAll
  static void createTypes() throws SQLException {
    oracle.query(TYPES);
  }

  /** A type, and then texts of which the first is good. */
  static Stream<String> otherTypes() {
    return """
        json|{"k":  1}|null|{oops|"\\u0000"|
        jsonb|{"k":  1.50}|null|{oops|"\\u0000"|"\\u00e9"
        jsonpath|$.a[*] ? (@ > 1)|$.
        "Odd.Schema"."mo""od"|low|a "b" \\|mid|LOW| low
        "Odd.Schema"."mo""od"[]|{low,high}|{mid}|{}|{NULL}
        varchar(3)[]|{x,NULL,"NUL"}|{abcd}|{"abc  "}|[2:3]={a,b}|{a
        positive[]|{{1,2},{3,4}}|{x}|{{{{{{{1}}}}}}}
        positive|7| 7|x
        inner_code|abc|abcd|abc  x
        codes|{abc}|{abcd}
        code[]|{abc}|{abcd}
        codes[]|{"{abc}"}|{"{abcd}"}
        pair|(1.25,abc,"2025-01-02 10:00")|(,,)|(1000,a,)|(1,abcd,)|(1)
        pair[]|{"(1,a,)"}|{"(x,a,)"}
        int4range|[1,5]|empty|(,)|[5,1]
        tstzrange|[2025-01-01,2025-07-01)|[x,)
        int4multirange|{[1,3),[2,9]}|{}|{1}
        interval|1 year 2 days 03:04:05.678|P1Y2M|5|-1 2:03|soon
        interval year|5|14 months
        interval minute to second(1)|1:02.55|5
        interval hour[]|{5,1:30}
        years|5
        timetz(1)|10:00:00.55+02|25:00
        money|$1,234.56|12.345|(3)|x
        bit(4)|1010|101|10101|xF|2
        varbit(3)|101||1010
        inet|10.0.0.1/8|::1|10.0.0.256
        cidr|10.1|10.0.0.1/8
        macaddr|08:00:2b:01:02:03|08
        box|(1,2),(3,4)|(1,2)
        box[]|{(1,2),(3,4);(0,0),(1,1)}
        path|[(1,2),(3,4)]|((1,2))|[]
        polygon|((0,0),(1,1),(2,0))|(NaN,1)
        line|{1,2,3}|{0,0,1}|[(0,0),(1,1)]
        lseg|[(0,0),(1,1)]|[(0,0),(0,0)]
        circle|<(1,2),3>|<(1,2),NaN>|<(1,2),-1>
        macaddr8|08:00:2b:01:02:03|08
        pg_lsn|16/B374D848|x
        pg_snapshot|10:20:10,14,14|10:10:|20:10:
        tid|(1,2)|(1)
        numrange|[1.50,Infinity]|[NaN,NaN]|(1,1)
        ltree|a.b||a..b
        cube|(1,2),(3,4)|()|(1),(1)
        point|(1.5,2)|NULL
        tsvector|a:1 'b c':2A||'|a:1,1,20000|b a a
        "char"|a||abc|é
        name|abc|%s
        oid|12|-1|x
        hstore|a=>1, "b c"=>NULL|a=>
        citext|MiXed|NULL|{"\\}|
        """
        .formatted("n".repeat(70))
        .lines();
  }

  @ParameterizedTest
  @MethodSource("otherTypes")
  void otherTypesEqualCopy(String line) throws SQLException {
    List<String> parts = Texts.split(line);
    Oracle.Column column =
        oracle.column(parts.get(0), LoadSpec.EMPTY.with(Option.TIMEZONE, "Asia/Tokyo"));
    assertThat(column.type.whyTextOnly()).isEmpty();
    assertThat(column.stored(parts.get(1))).doesNotContain(Oracle.REFUSED);
    column.assertSameAsCopy(parts.subList(1, parts.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF8", "LATIN1"})
  void nearMissesOfOtherTypesEqualCopy(String encoding) throws SQLException {
    try (Oracle other =
        new Oracle(
            TestDatabase.create("encoding '" + encoding + "' locale 'C' template template0"))) {
      other.query(TYPES);
      LoadSpec spec =
          LoadSpec.EMPTY.with(Option.TIMEZONE, "Asia/Tokyo").with(Option.DATE_ORDER, "dmy");
      other.query("alter domain positive drop constraint positive_check");
      for (List<String> parts : otherTypes().map(Texts::split).toList()) {
        List<String> seeds =
            texts.many(
                20,
                () ->
                    parts.get(texts.random.nextBoolean() ? 1 : texts.between(1, parts.size() - 1)));
        Oracle.Column column = other.column(parts.get(0), spec);
        if (encoding.equals("LATIN1") && parts.get(0).matches("hstore|citext|ltree|cube")) {
          assertThat(column.type.whyTextOnly().orElseThrow()).endsWith("outside UTF-8");
        } else {
          column.assertSameAsCopy(texts.withSlips(seeds, "0159-.,:()[]{}\"\\ é€"));
        }
      }
    }
  }

  @Test
  void resultsFollowTheTextsAndStopAtTheFirstRefusal() throws SQLException {
    Oracle.Column column = oracle.column("int");
    ServerConverter converter = new ServerConverter(oracle.connection, column.rules);
    assertThat(converter.convert(column.type, List.of())).isEmpty();
    for (String list : texts.many(50, () -> texts.letters("112233456789xy", 1, 30))) {
      List<String> shown =
          converter.convert(column.type, List.of(list.split(""))).stream()
              .map(ServerConverterTest::shown)
              .toList();
      assertThat(String.join("", shown))
          .isEqualTo(
              list.replaceFirst("([xy]).*", "invalid input syntax for type integer: \"$1\"."));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 70, 600})
  void everyTextIsAnsweredAlikeWithAndWithoutPlpgsql(int count) throws SQLException {
    try (Oracle latin =
            new Oracle(TestDatabase.create("encoding 'LATIN1' locale 'C' template template0"));
        Connection plain = Oracle.connect(latin.database.createRole().uri())) {
      latin.query("revoke usage on language plpgsql from public");
      for (String type : Texts.split("int|date|jsonb|varchar(2)")) {
        Oracle.Column column = latin.column(type);
        List<String> given =
            texts.many(
                count,
                () -> texts.oneOf("|||2025-1-|2025-13-|€|é|\"|\\|{|1,|$$|?") + texts.digits(0, 3));
        List<Converted> looped =
            new ServerConverter(latin.connection, column.rules).convertAll(column.type, given);

        assertThat(looped)
            .usingRecursiveComparison()
            .isEqualTo(new ServerConverter(plain, column.rules).convertAll(column.type, given));
        assertThat(looped.stream().map(Converted.Refused.class::isInstance))
            .isEqualTo(column.storedByCopy(given).stream().map(Oracle.REFUSED::equals).toList());
      }
    }
  }

  @Test
  void refusalsCostNoTransactionsOfTheirOwn() throws SQLException {
    Oracle.Column column = oracle.column("int");
    String transactions =
        "select split_part(virtualtransaction, '/', 2) from pg_locks where pid = pg_backend_pid() limit 1";
    List<String> bad = IntStream.range(0, 20_000).mapToObj(n -> "x" + n).toList();
    long before = Long.parseLong(oracle.query(transactions).get(0));

    assertThat(new ServerConverter(oracle.connection, column.rules).convertAll(column.type, bad))
        .map(ServerConverterTest::shown)
        .isEqualTo(
            bad.stream()
                .map(text -> "invalid input syntax for type integer: \"" + text + "\".")
                .toList());
    assertThat(Long.parseLong(oracle.query(transactions).get(0)) - before).isLessThan(20);
  }

  @Test
  void domainsAreLeftToTheLoad() throws SQLException {
    oracle.query("create type checked_pair as (a positive); create domain positives as positive[]");
    for (String type : Texts.split("positive|positive[]|positives")) {
      Oracle.Column column = oracle.column(type);
      List<String> zero = List.of(type.equals("positive") ? " 0" : "{ 0}");
      assertThat(new ServerConverter(oracle.connection, column.rules).convertAll(column.type, zero))
          .singleElement()
          .isInstanceOf(Converted.Value.class);
    }
    for (String type : Texts.split("checked_pair|checked_pair[]|positives[]")) {
      assertThat(oracle.column(type).type.whyTextOnly().orElseThrow()).contains("holds a domain");
    }
  }

  @Test
  void valuesWithAnotherArrayDelimiterStayApart() throws SQLException {
    Oracle.Column column = oracle.column("box");
    assertThat(
            new ServerConverter(oracle.connection, column.rules)
                .convert(column.type, List.of("1,2,3,4", "0,0,1,1")))
        .hasSize(2)
        .hasOnlyElementsOfType(Converted.Value.class);
  }

  @Test
  void aRefusalIsOneShortLine() throws SQLException {
    assertThat(oracle.column("int").refusal("x\n".repeat(5000)))
        .hasSizeLessThan(200)
        .doesNotContain("\n")
        .endsWith("...\".");
    assertThat(oracle.column("varchar(3)").refusal("abcd"))
        .isEqualTo("value too long for type character varying(3).");
  }

  @Test
  void aRoleWithNoRightsConvertsAndItsSessionIsUnchanged() throws SQLException {
    oracle.column("\"Odd.Schema\".\"mo\"\"od\"");
    try (Connection plain = Oracle.connect(oracle.database.createRole().uri())) {
      String zone = Oracle.value(plain, "show timezone");
      ValueRules rules = ValueRules.read(plain, LoadSpec.EMPTY.with(Option.TIMEZONE, "Asia/Tokyo"));
      ColumnType type = ColumnType.ofColumns(plain, oracle.oidOf("t")).get(2);
      List<Converted> results =
          new ServerConverter(plain, rules).convert(type, List.of("low", "mid"));
      assertThat(((Converted.Value) results.get(0)).binary()).asString(UTF_8).isEqualTo("low");
      assertThat(results.get(1)).isInstanceOf(Converted.Refused.class);
      assertThat(plain.getAutoCommit()).isTrue();
      assertThat(Oracle.value(plain, "show timezone")).isEqualTo(zone);
    }
  }

  @Test
  void aFailureThatIsNotAboutAValueIsThrown() throws SQLException {
    oracle.query("create type brief as enum ('a')");
    Oracle.Column column = oracle.column("brief");
    oracle.query("drop type brief cascade");
    Connection connection = oracle.database.connect();
    ServerConverter converter = new ServerConverter(connection, column.rules);
    assertThatThrownBy(() -> converter.convert(column.type, List.of("a", "b")))
        .isInstanceOf(SQLException.class);
    ColumnType json = oracle.column("json").type;
    connection.close();
    assertThatThrownBy(() -> converter.convert(json, List.of("1")))
        .isInstanceOf(SQLException.class);
  }

  private static String shown(Converted result) {
    return result instanceof Converted.Value value
        ? String.valueOf(ByteBuffer.wrap(value.binary()).getInt())
        : ((Converted.Refused) result).message();
  }
}

package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.sql.Connection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code --create} makes a table in which no value changes, or no table at all. */
class CreateTest extends OnBothRoutes {
  /** With a few of these a file outgrows the sample, and is still quick at a record a chunk. */
  private static final String WIDE = "x".repeat(1 << 19);

  @BeforeEach
  void startWithNoTable() {
    DB.execute("drop table t; grant usage, create on schema public to " + LOADER.name());
  }

  private LoadResult create(String text, String... options) {
    String[] all = Stream.concat(Stream.of("create"), Stream.of(options)).toArray(String[]::new);
    return run(Input.of("in.csv", text).into("t", all));
  }

  private static Load together(String... texts) {
    List<Input> files =
        Stream.of(texts).map(text -> Input.of(text.length() + ".csv", text)).toList();
    return new Load(UUID.randomUUID(), Input.spec("t", "create"), List.copyOf(files));
  }

  private static String columns() {
    return DB.value(
        "select string_agg(attname || ' ' || atttypid::regtype, ', ' order by attnum)"
            + " from pg_attribute where attrelid = 't'::regclass and attnum > 0");
  }

  private static String assertNoTable(LoadResult result, ErrorCode code) {
    assertThat(result.state()).as("%s", result).isEqualTo(LoadState.FAILED);
    assertThat(result.error().code()).as(result.error().describe()).isEqualTo(code);
    assertThat(DB.value("select to_regclass('t')")).isEqualTo("∅");
    return result.error().describe();
  }

  @Test
  void leadingZerosMakeAColumnText() {
    LoadResult result = create("zip,n\n00501,1\n10001,2\n");

    assertCommitted(result);
    assertThat(rows()).containsExactly("00501|1", "10001|2");
    assertThat(columns()).isEqualTo("zip text, n bigint");
    // No note on the coordinator means that the tasks' batches were taken.
    assertThat(result.notes())
        .containsExactly("The table is new: CREATE TABLE public.t (zip text, n bigint).");
  }

  @Test
  void typedColumnsKeepTheirValues() {
    assertCommitted(
        create(
            """
            n,d,b,day,at,zoned,none
            -1,1.50,true,2026-02-28,2026-01-02T03:04:05.123456,2026-01-02 03:04+02:00,
            ,2,FALSE,,2026-01-02 03:04,2026-01-02T03:04:05Z,
            """));

    assertThat(columns())
        .isEqualTo(
            "n bigint, d numeric, b boolean, day date, at timestamp without time zone,"
                + " zoned timestamp with time zone, none text");
    assertThat(rows())
        .containsExactly(
            "-1|1.50|t|2026-02-28|2026-01-02 03:04:05.123456|2026-01-02 01:04:00+00|∅",
            "∅|2|f|∅|2026-01-02 03:04:00|2026-01-02 03:04:05+00|∅");
  }

  @Test
  void valueAfterTheSampleIsRefusedAndNeverChanged() {
    String start = "n,day,at,v\n" + ("1,2026-01-01,2026-01-01 10:00," + WIDE + "\n").repeat(8);

    assertThat(assertNoTable(create(start + "007,,,\n"), ErrorCode.BAD_ROW))
        .startsWith("in.csv:10: column \"n\": \"007\"")
        .endsWith("--type n=text.");
    assertThat(assertNoTable(create(start + "2.5,,,\n"), ErrorCode.BAD_ROW))
        .contains("--type n=numeric");
    assertThat(assertNoTable(create(start + ",2026-01-01 10:00,,\n"), ErrorCode.BAD_ROW))
        .contains("--type day=");
    assertThat(assertNoTable(create(start + ",,2026-01-01 10:00+02,\n"), ErrorCode.BAD_ROW))
        .contains("--type at=");
    assertCommitted(create(start + "007,,,\n", "type=n=text"));
    assertThat(DB.rows("select distinct n from t order by 1")).containsExactly("007", "1");
  }

  @Test
  void lastRecordThatStartsInTheSampleCounts() {
    assertCommitted(create("n,v\n" + ("1," + WIDE + "\n").repeat(7) + "007," + WIDE + "\n"));
    assertThat(columns()).isEqualTo("n text, v text");
  }

  @Test
  void failedLoadAndDryRunLeaveNoTable() {
    assertThat(assertNoTable(create("a,b\n1,2\n3\n4,\"open\n"), ErrorCode.BAD_ROW))
        .startsWith("in.csv:3:");
    assertThat(assertNoTable(create("a,b\n1,2\n4,\"open\n"), ErrorCode.BAD_INPUT))
        .startsWith("in.csv:3:");
    assertThat(assertNoTable(create("\"open"), ErrorCode.BAD_INPUT)).contains("never closes");
    assertThat(assertNoTable(create(""), ErrorCode.BAD_INPUT)).contains("no record");

    LoadResult checked = create("a,b\n1,2\n", "dry-run");
    assertThat(checked.state()).isEqualTo(LoadState.CHECKED);
    assertThat(checked.notes()).anyMatch(note -> note.contains("(a bigint, b bigint)"));
    assertThat(DB.value("select to_regclass('t')")).isEqualTo("∅");
  }

  @Test
  void nextFileWithTheSameHeaderLoadsWithOrWithoutCreate() {
    String header = "Order,Price ($),Price (€),a,a,,2024 Größe," + "long ".repeat(20) + ",%,\n";

    assertCommitted(create(header + "1,2,3,4,5,6,7,8,9,\n"));
    assertCommitted(create(header + "2,2,3,4,5,6,7,8,9,\n"));
    assertCommitted(run(Input.of("next.csv", header + "3,2,3,4,5,6,7,8,9,\n").into("t")));
    assertCommitted(run(Input.of("swapped.csv", "Price (€),Price ($)\n3,2\n").into("t")));

    assertThat(rows())
        .containsExactly(
            "1|2|3|4|5|6|7|8|9", "2|2|3|4|5|6|7|8|9", "3|2|3|4|5|6|7|8|9", "∅|2|3|∅|∅|∅|∅|∅|∅");
    assertThat(
            DB.rows(
                "select attname from pg_attribute where attrelid = 't'::regclass and quote_ident(attname) <> attname"))
        .containsExactly("_2024_größe");
    assertThat(DB.value("select sum(_2024_größe), sum(order_) from t")).isEqualTo("21|6");
  }

  @Test
  void existingTableIsLoadedAsItIsEvenFromAFileThatCouldMakeNone() {
    DB.execute("create table t (id int, v text)");

    LoadResult result = create("id,v\n1,007\n", "type=other=text");

    assertThat(result.notes()).isEmpty();
    assertThat(rows()).containsExactly("1|007");
    assertThat(columns()).isEqualTo("id integer, v text");
  }

  @Test
  void sameFileIsADuplicateUntilItsTableIsDropped() {
    assertCommitted(create("a\n1\n"));
    assertThat(create("a\n1\n").state()).isEqualTo(LoadState.DUPLICATE);
    DB.execute("drop table t");
    assertCommitted(create("a\n1\n"));
    assertThat(rows()).containsExactly("1");
  }

  @Test
  void firstFileWithRecordsDecidesForAllOfALoad() {
    assertThat(assertNoTable(run(together("a,b\n1,x\n", "b,a\ny,+2\n")), ErrorCode.BAD_ROW))
        .startsWith("9.csv:2: column \"a\"");

    LoadResult result = run(together("", "a,b\n1,x\n", "b,a\n007,2\n"));
    assertThat(rows()).containsExactly("1|x", "2|007");
    assertThat(result.notes()).noneMatch(note -> note.contains("coordinator"));
  }

  @Test
  void optionsShapeTheTable() {
    assertCommitted(
        create(
            "Old Name;day;n\nx;03/04/2026;NA\ny;13/04/2026;5\n",
            "rename=Old Name=Label",
            "date-order=dmy",
            "null=NA",
            "set=Source={file}",
            "type=n=integer"));

    assertThat(columns()).isEqualTo("label text, day date, n integer, source text");
    assertThat(rows()).containsExactly("x|2026-04-03|∅|in.csv", "y|2026-04-13|5|in.csv");
  }

  @Test
  void fileWithNoHeaderGetsNumberedColumnsOrTheListedOnes() {
    assertCommitted(create("1|a|\n2||\n"));
    assertThat(columns()).isEqualTo("column_1 bigint, column_2 text");
    assertThat(loaded("3|c|\n")).containsExactly("1|a", "2|∅", "3|c");

    DB.execute("drop table t");
    assertCommitted(create("1,a,b\n", "columns=id,-,Unit Price ($)"));
    assertThat(columns()).isEqualTo("id bigint, unit_price text");
    assertThat(rows()).containsExactly("1|b");
  }

  @Test
  void loadsThatRaceToCreateBothCommit() throws Exception {
    Load first = sized(Input.of("a.csv", "n\n1\n").into("t", "create"));
    Load second = sized(Input.of("b.csv", "n\n2\n").into("public.t", "create"));
    List<FutureTask<LoadResult>> racing;
    // Holds the first load up inside its CREATE TABLE, where the table is still missing for both.
    try (Connection other = Loads.holding(DB, "create table t (x int)")) {
      FutureTask<LoadResult> ahead = Loads.start(route(), first);
      Loads.awaitBlocked(DB, first);
      racing = List.of(ahead, Loads.start(direct(), second));
      Loads.awaitBlocked(DB, second);
      other.rollback();
    }

    assertCommitted(racing.get(0).get());
    assertCommitted(racing.get(1).get());
    assertThat(rows()).containsExactly("1", "2");
  }

  @Test
  void newRowsAreFrozen() {
    assertCommitted(create("a\n1\n"));
    DB.execute("create extension pg_visibility");
    assertThat(DB.value("select all_frozen from pg_visibility_map_summary('t')")).isEqualTo("1");
  }

  @Test
  void tableGoesOnlyWhereItMay() {
    Input file = Input.of("in.csv", "a\n1\n");
    for (String table : List.of("pgchute.extra", "pg_catalog.extra", "information_schema.extra")) {
      assertNoTable(run(file.into(table, "create")), ErrorCode.NOT_ALLOWED);
    }
    assertThat(assertNoTable(run(file.into("nowhere.t", "create")), ErrorCode.NO_SUCH_TABLE))
        .contains("schema");
    assertThat(assertNoTable(run(file.into("t".repeat(64), "create")), ErrorCode.NO_SUCH_TABLE))
        .contains("63 bytes");
    assertThat(run(file.into("\"x (a int); --\"", "create")).table())
        .isEqualTo("public.\"x (a int); --\"");

    DB.execute("revoke create on schema public from " + LOADER.name());
    assertThat(assertNoTable(create("a\n1\n"), ErrorCode.NOT_ALLOWED))
        .contains("CREATE on its schema");
  }

  @Test
  void dateFormatAndDecimalCommaGiveTheirTypes() {
    assertCommitted(
        create(
            "Due On?;sum;code\n3.4.26;1,50;1.234\n",
            "date-format=Due On?=%d.%m.%y",
            "decimal-comma"));

    assertThat(columns()).isEqualTo("due_on date, sum numeric, code text");
    assertThat(rows()).containsExactly("2026-04-03|1.50|1.234");
  }

  @Test
  void jsonLinesGiveAColumnForEachKey() {
    String lines =
        """
        {"userId":1,"user_id":"2","at":"2026-01-02T03:04:05Z","@tags":["a"],"ok":true,"no":null}
        {"@tags":"b","at":null,"price":1.50,"userId":2}
        """;

    assertCommitted(create(lines, "format=jsonl"));

    assertThat(columns())
        .isEqualTo(
            "userid bigint, user_id text, at timestamp with time zone, tags jsonb, ok boolean, no text, price numeric");
    assertThat(loaded("{\"@tags\":{},\"userId\":3}\n", "format=jsonl"))
        .containsExactly(
            "1|2|2026-01-02 03:04:05+00|[\"a\"]|t|∅|∅", "2|∅|∅|\"b\"|∅|∅|1.50", "3|∅|∅|{}|∅|∅|∅");
  }

  @Test
  void copyTextAndFixedWidthAreInferredLikeCsv() {
    assertCommitted(create("Ann\tOslo\nBo\\tb\t\\N\n", "format=text"));
    assertThat(columns()).isEqualTo("column_1 text, column_2 text");
    assertThat(rows()).containsExactly("Ann|Oslo", "Bo\tb|∅");

    DB.execute("drop table t");
    assertCommitted(create(" 12007x\n   008y\n", "layout=Order:3,code:3,-:1"));
    assertThat(columns()).isEqualTo("order_ bigint, code text");
    assertThat(rows()).containsExactly("12|007", "∅|008");
  }

  @Test
  void binaryNumbersKeepTheirOwnTypesAndCopyBinaryHasNone() {
    Input copied = Input.raw("PGCOPY\n\377\r\n\0" + "\0".repeat(8) + "\0\1\0\0\0\1a\377\377");
    assertThat(assertNoTable(run(copied.into("t", "create")), ErrorCode.BAD_MAPPING))
        .contains("COPY binary");

    assertCommitted(
        run(
            Input.raw("\376\377\0\0\300\077" + "42 ")
                .into("t", "create", "layout=n:SMALLINT,x:FLOAT,c:CHAR(3)")));
    assertThat(columns()).isEqualTo("n bigint, x real, c bigint");
    assertThat(rows()).containsExactly("-2|1.5|42");
  }

  @Test
  void valueThatDoesNotFitCanBeAReject() {
    String start = "n,v\n" + ("1," + WIDE + "\n").repeat(8);

    LoadResult result = create(start + "+1,a\n2,b\n", "max-rejects=1");

    assertThat(result.rows().rejected()).isEqualTo(1);
    assertThat(result.notes()).noneMatch(note -> note.contains("coordinator"));
    assertThat(DB.value("select count(*), sum(n) from t")).isEqualTo("9|10");
  }

  @Test
  void rowsOfAFilterCannotBeInferredFromTheFile() {
    assertThat(assertNoTable(create("a\n1\n", "filter=abs"), ErrorCode.BAD_MAPPING))
        .contains("--filter");
  }
}

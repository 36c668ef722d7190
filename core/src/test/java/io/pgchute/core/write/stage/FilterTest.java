package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.WithTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FilterTest extends WithTable {
  private static final String FILTER = "filter=f";

  @BeforeEach
  void createTable() {
    DB.execute("create table t (id int primary key check (id < 100), v varchar(5) default 'none')");
  }

  private static void function(String signature, String body) {
    DB.execute(
        "drop function if exists f; create function f"
            + signature
            + " language sql as $$ "
            + body
            + " $$");
  }

  @Test
  void isCalledOnceForEachRecordAndMaySkipIt() {
    DB.execute("create sequence calls");
    function(
        "(n int, day date) returns t",
        "select nextval('calls'); select n * 2, to_char(day, 'Dy') where n > 0");
    Outcome outcome = load("Day,N\n2026-01-01,1\n2026-01-02,0\n2026-01-03,2\n", FILTER);
    assertThat(outcome.result().rows()).as("%s", outcome).isEqualTo(new RowCounts(2, 0, 1));
    assertThat(load("3,2026-01-04\n0,\n1,\n", FILTER, ALL).result().rows())
        .isEqualTo(new RowCounts(1, 1, 1));
    assertThat(rows()).containsExactly("2|Thu", "4|Sat", "6|Sun");
    assertThat(DB.value("select last_value from calls")).isEqualTo("6");
  }

  @Test
  void resultMapsByNameOrByPosition() {
    function("(a text, out \"V\" text, out id text)", "select upper(a), length(a)::text");
    assertThat(load("a\nx\n", FILTER).places()).isEmpty();
    function("(int, text) returns record", "select $1::bigint, $2");
    assertThat(load("2,\"a,b\"\n", FILTER).places()).isEmpty();
    DB.execute("create type pair as (x numeric, y int)");
    function("(int) returns pair", "select $1, 7");
    assertThat(load("3\n", FILTER).places()).isEmpty();
    function("(n int, out id int)", "select nullif(n, 0)");
    assertThat(load("n\n4\n0\n", FILTER).places()).isEmpty();
    assertThat(rows()).containsExactly("1|X", "2|a,b", "3|7", "4|none");
  }

  @Test
  void argumentsThatAFileLacksTakeDefaultsOrConstants() {
    function("(n int, a text default 'a', b text default 'b') returns t", "select n, a || b");
    assertThat(load(List.of("n,b\n1,x\n", "n\n2\n"), FILTER).places()).isEmpty();
    assertThat(load("n\n3\n", FILTER, "set=a=k").places()).isEmpty();
    assertThat(rows()).containsExactly("1|ax", "2|ab", "3|kb");
    assertThat(load("a\nx\n", FILTER).failure(ErrorCode.BAD_MAPPING))
        .contains("no default for \"n\"");
    assertThat(load("n,z\n1,x\n", FILTER).failure(ErrorCode.BAD_MAPPING))
        .contains("arguments of public.f are n, a, b");
  }

  @Test
  void errorNamesItsLineOrIsARejectAndResultsAreScreened() {
    DB.execute("create domain word as text check (value <> 'bad')");
    function("(n int, w word, out id int, out v text)", "select 100 / n, w");
    assertThat(load("n,w\n5,a\n0,b\n", FILTER).failure(ErrorCode.BAD_ROW))
        .isEqualTo("0.csv:3: division by zero.");
    assertThat(load("n,w\n5,a\n5,b\n", FILTER).failure(ErrorCode.BAD_ROW))
        .startsWith("0.csv:3: column \"id\"");
    for (String option : List.of(DRY, ALL)) {
      Outcome outcome =
          load("n,w\n5,a\n0,b\nx,c\n1,d\n5,e\n4,toolong\n4,bad\n4,h\n", FILTER, option);
      assertThat(outcome.places()).containsExactly("3", "4 n", "5 id", "6 id", "7", "8 w");
      assertThat(outcome.rejects().get(2).record()).asString().isEqualTo("1,d\n");
    }
    assertThat(rows()).containsExactly("20|a", "25|h");
  }

  @Test
  void setMayHoldNoRowOrOne() {
    function("(n int) returns table (id int, v text)", "select n, 'x' from generate_series(1, n)");
    Outcome outcome = load("n\n0\n1\n2\n", FILTER, ALL);
    assertThat(outcome.result().rows()).as("%s", outcome).isEqualTo(new RowCounts(1, 1, 1));
    assertThat(outcome.reason(0)).contains("only one row");
    assertThat(rows()).containsExactly("1|x");
  }

  @Test
  void onlyAFilterOfPlainExpressionsIsFoldedIntoTheQuery() {
    // A trigger that raises tells what statement it runs under.
    trigger("before insert on t", "raise '%', current_query() like '%pg_temp.\"f\"%'; return null");
    function("(inout id int, inout v text)", "select f.id, upper(v) where id > 0");
    assertThat(load("1,a\n", FILTER).failure(ErrorCode.BAD_ROW)).isEqualTo("t.");
    for (String body :
        List.of(
            "select id, v from t",
            "select generate_series(1, id), v",
            "select 1; select id, v",
            "select random()::int, 'x'")) {
      function("(inout id int, inout v text)", body);
      assertThat(load("1,a\n", FILTER).failure(ErrorCode.BAD_ROW)).as(body).isEqualTo("f.");
    }
  }

  @Test
  void foldingChangesNeitherResultsNorRights() {
    function("(inout id int, inout v text)", "select id, coalesce(v, 'n/a') where id > 0");
    assertThat(load("0,a\n1,\n", FILTER).result().rows()).isEqualTo(new RowCounts(1, 0, 1));
    DB.execute("alter function f strict");
    assertThat(load("2,\n3,c\n", FILTER).result().rows()).isEqualTo(new RowCounts(1, 0, 1));
    DB.execute("alter function f called on null input; revoke execute on function f from public");
    load("4,d\n", FILTER, ALL).failure(ErrorCode.NOT_ALLOWED);
    assertThat(rows()).containsExactly("1|n/a", "3|c");
  }

  @Test
  void dryRunLetsNoFilterWrite() {
    DB.execute("create sequence ids");
    function("(v text) returns t", "select nextval('ids')::int, v");
    assertThat(load("v\na\n", FILTER, DRY).failure(ErrorCode.DATABASE))
        .contains("dry run", "nextval");
    assertThat(DB.value("select is_called from ids")).isEqualTo("f");
  }

  @Test
  void nameMustMeanOneFunctionThatReturnsARow() {
    for (String name : List.of("f", "f(1)); drop table t; --", "a.b.c", "lower")) {
      assertThat(load("1\n", "filter=" + name).failure(ErrorCode.BAD_MAPPING))
          .contains("no function");
    }
    function("(int) returns int", "select 1");
    assertThat(load("1\n", FILTER).failure(ErrorCode.BAD_MAPPING)).contains("returns no row");
    function("(anyelement) returns t", "select 1, 'a'");
    assertThat(load("1\n", FILTER).failure(ErrorCode.BAD_MAPPING)).contains("polymorphic");
    function("(n int, out id int, out colour text)", "select 1, 'a'");
    assertThat(load("1\n", FILTER).failure(ErrorCode.BAD_MAPPING)).contains("\"colour\"");
    DB.execute("create function f(text) returns t language sql as $$ select 1, 'a' $$");
    assertThat(load("1\n", FILTER).failure(ErrorCode.BAD_MAPPING)).contains("overloaded");
  }

  @Test
  void manyWindowsKeepFileOrderAndNameALateLine() {
    DB.execute(
        "drop table t; create table t (id int, v text);"
            + "create function f(id int, v text) returns t language sql as 'select id + 0 / id, v'");
    String pad = "," + "x".repeat(1000) + "\n";
    String text =
        IntStream.rangeClosed(1, 12_000).mapToObj(id -> id + pad).collect(Collectors.joining());

    assertThat(load(text + "0,z\nx,y\n", "filter=f").failure(ErrorCode.BAD_ROW))
        .contains(":12001:", "division by zero");
    assertThat(load(text, "filter=f").result().rows().loaded()).isEqualTo(12_000);
    assertThat(DB.rows("select id from t order by ctid"))
        .map(Integer::valueOf)
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(DB.rows("select count(*), count(distinct xmin::text) from t"))
        .containsExactly("12000|1");
  }
}

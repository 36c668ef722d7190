package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.WithTable;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** The refusals that only the server finds, and the errors that are not refusals. */
class FallbackTest extends WithTable {
  private static final String BEFORE = "before insert on t for each row";

  @Test
  void triggerMayMendDropOrRefuseARow() {
    DB.execute("create table t (id int primary key check (id > 0), v text not null)");
    trigger(
        BEFORE,
        "if new.v = 'no' then raise 'not %', new.id using errcode = 'U0001'; end if;"
            + " if new.v = 'drop' then return null; end if;"
            + " new.id := abs(new.id); new.v := coalesce(new.v, 'filled'); return new");
    Outcome outcome = load("id,v\n-1,\n2,no\n2,b\n1,again\n3,drop\n0,c\n4,d\n", ALL);
    assertThat(outcome.places()).containsExactly("3", "5 id", "7 id");
    assertThat(outcome.reason(0)).isEqualTo("not 2.");
    assertThat(outcome.result().rows()).isEqualTo(new RowCounts(3, 3, 1));
    assertThat(outcome.notes()).contains("in runs", "a trigger");
    assertThat(rows()).containsExactly("1|filled", "2|b", "4|d");
  }

  @Test
  void rowsAreTriedOnlyAFewTimesEachHoweverManyAreBad() {
    DB.execute("create table t (id int); create sequence tries");
    trigger(
        BEFORE, "perform nextval('tries'); assert new.id % 500 > 0 and new.id < 5000; return new");
    String file =
        IntStream.range(0, 10_000)
            .mapToObj(id -> id + "\n")
            .collect(Collectors.joining("", "id\n", ""));
    assertThat(load(file, ALL).result().rows()).isEqualTo(new RowCounts(4990, 5010, 0));
    assertThat(Long.parseLong(DB.value("select last_value from tries"))).isLessThan(40_000);
  }

  @Test
  void winnerThatTheServerRefusesGivesWayToItsRival() {
    DB.execute("create table t (id int primary key, v text); create index on t (v)");
    String huge =
        new Random(1).ints(3000).mapToObj(Integer::toHexString).collect(Collectors.joining());
    for (String option : List.of(DRY, ALL)) {
      Outcome outcome = load("id,v\n1," + huge + "\n1,b\n1,c\n", option);
      assertThat(outcome.rejects()).map(Reject::line).containsExactly(2L, 4L);
      assertThat(outcome.reason(0)).contains("index row");
      assertThat(outcome.reason(1)).contains("t_pkey");
    }
    assertThat(rows()).containsExactly("1|b");
  }

  @Test
  void errorInsideAnExpressionIsTheRowsFault() {
    DB.execute(
        "create table t (a int check (10 / a > 0), v text, g varchar(2) generated always as (v) stored);"
            + " create unique index on t ((v::int)) where a > 1");
    for (String option : List.of(DRY, ALL)) {
      Outcome outcome = load("a,v\n0,1\n1,x\n2,x\n3,123\n4,1\n", option);
      assertThat(outcome.places()).containsExactly("2", "4", "5");
      assertThat(outcome.reason(0)).isEqualTo("division by zero.");
    }
    assertThat(rows()).containsExactly("1|x|x", "4|1|1");
  }

  @Test
  void valuesThatTextCopyCannotReadAreRejects() {
    DB.execute("create table t (id int, x xml, i interval year, v varchar(2))");
    for (String option : List.of(DRY, ALL)) {
      Outcome outcome =
          load("id,x,i,v\n1,<a/>,5,ab\n2,<a>,1,x\nx,<a/>,1,é\n4,,,abc\n5,,,\n", option);
      assertThat(outcome.places()).containsExactly("3 x", "4 id", "5 v");
      assertThat(outcome.rejects().get(1).record())
          .asString(StandardCharsets.UTF_8)
          .isEqualTo("x,<a/>,1,é\n");
    }
    assertThat(rows()).containsExactly("1|<a/>|5 years|ab", "5|∅|∅|∅");
  }

  @Test
  void valuesOfABinaryFileThatTheServerCannotReadAreRejects() throws Exception {
    DB.execute("create table t (id int, v varchar(2), n numeric)");
    ByteArrayOutputStream binary = new ByteArrayOutputStream();
    try (Connection connection = DB.connect()) {
      String rows =
          "values (1, 'a', null), (2, 'long', null), (3, 'c', '\\x00'::bytea), (4, 'd', null)";
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("copy (" + rows + ") to stdout binary", binary);
    }
    byte[] text = "id\n9\n".getBytes(StandardCharsets.UTF_8);
    for (String option : List.of(DRY, ALL)) {
      Outcome outcome = loadBytes(List.of(text, binary.toByteArray()), option);
      assertThat(outcome.places()).containsExactly("2 v", "3 n");
      assertThat(outcome.result().rows()).isEqualTo(new RowCounts(3, 2, 0));
    }
    assertThat(rows()).containsExactly("9|∅|∅", "1|a|∅", "4|d|∅");
    assertThat(loadBytes(List.of(binary.toByteArray(), text), ALL).failure(ErrorCode.BAD_INPUT))
        .contains("--each");
  }

  @Test
  void roleThatMayNotReadTheTablesStillGetsItsRejects() {
    DB.execute(
        "create table p (id int primary key); insert into p values (1);"
            + " create table t (id int primary key, p int references p initially deferred);"
            + (" insert into t values (1, 1); revoke select on t, p from " + LOADER.name()));
    String file = "id,p\n1,1\n2,2\n2,1\n2,1\n";
    assertThat(load(file, DRY).notes()).contains("could not check", "t_pkey", "t_p_fkey");
    assertThat(load(file, ALL).places()).containsExactly("2 id", "3 p", "5 id");
    assertThat(rows()).containsExactly("1|1", "2|1");
  }

  @Test
  void parentThatRowSecurityHidesIsStillAParent() {
    DB.execute(
        "create table p (id int primary key); insert into p values (1);"
            + " alter table p enable row level security; create table t (p int references p)");
    assertThat(load("p\n1\n2\n", ALL).places()).containsExactly("3 p");
  }

  @Test
  void keyThatAnotherSessionCommitsMeanwhileIsAReject() throws Exception {
    DB.execute("create table t (id int primary key)");
    try (Connection other = DB.connect()) {
      other.setAutoCommit(false);
      other.createStatement().execute("insert into t values (2)");
      assertThat(load("id\n1\n2\n", ALL, "lock-timeout=50ms").failure(ErrorCode.LOCKED))
          .contains("--lock-timeout");

      FutureTask<Outcome> outcome = new FutureTask<>(() -> load("id\n1\n2\n3\n", ALL));
      new Thread(outcome).start();
      String waits =
          "select 1 from pg_stat_activity where wait_event = 'transactionid' and datname = current_database()";
      while (DB.rows(waits).isEmpty() && !outcome.isDone()) {
        Thread.onSpinWait();
      }
      other.commit();
      assertThat(outcome.get().places()).containsExactly("3 id");
    }
  }

  @Test
  void errorThatIsNotAboutARowFailsTheLoad() {
    DB.execute("create table t (id int, code text)");
    trigger(
        BEFORE,
        "if new.code is not null then raise 'no' using errcode = new.code; end if; return new");
    for (String code : List.of("53100", "57014", "42501", "55P03", "42P01")) {
      Outcome outcome = load("id,code\n1,P0001\n2," + code + "\n", ALL);
      assertThat(outcome.result().state()).as(code).isEqualTo(LoadState.FAILED);
    }
    trigger("before insert on t", "raise 'closed'");
    assertThat(load("id\n1\n", ALL).failure(ErrorCode.BAD_ROW)).contains("closed");
  }

  @Test
  void statementTriggerFiresOnceForTheStoredRows() {
    DB.execute("create table t (id int); create table audit (n bigint)");
    trigger(BEFORE, "assert new.id > 0; return new");
    trigger(
        "after insert on t referencing new table as added",
        "insert into audit select count(*) from added; return null");
    assertThat(load("id\n1\n0\n2\n3\n0\n", ALL).places()).containsExactly("3", "6");
    assertThat(DB.rows("table audit")).containsExactly("3");
  }

  @Test
  void triggerDoesNotCostARowItsLaterParent() {
    DB.execute("create table t (id int primary key, up int references t, v text)");
    trigger(BEFORE, "assert new.v = 'ok'; return new");
    Outcome outcome = load("id,up,v\n1,6,ok\n2,,bad\n3,9,ok\n4,2,ok\n5,1,ok\n6,5,ok\n", ALL);
    assertThat(outcome.places()).containsExactly("3", "4 up", "5 up");
    assertThat(rows()).containsExactly("1|6|ok", "5|1|ok", "6|5|ok");
  }

  @Test
  void triggerMaySupplyTheParentOfADeferredKey() {
    DB.execute(
        "create table p (id int primary key); create table t (p int references p initially deferred)");
    trigger(
        "after insert on t for each row",
        "insert into p select new.p where new.p > 0; return null");
    assertThat(load("p\n1\n0\n2\n3\n", ALL).places()).containsExactly("3 p");
  }

  @Test
  void viewTakesRowsThroughItsTriggerOnly() {
    DB.execute("create table base (id int check (id > 0)); create view t as table base");
    assertThat(load("id\n1\n", ALL).failure(ErrorCode.DATABASE)).contains("INSTEAD OF");
    trigger("instead of insert on t for each row", "insert into base values (new.id); return new");
    assertThat(load("id\n1\n0\n", DRY).notes()).contains("could not check");
    assertThat(load("id\n1\n0\n", ALL).places()).containsExactly("3 id");
    assertThat(DB.rows("table base")).containsExactly("1");
  }

  @Test
  void whatStagingWouldGetWrongIsRefused() {
    DB.execute(
        "create table t (id int unique); create rule r as on insert to t do instead nothing");
    assertThat(load("id\n1\n", ALL).failure(ErrorCode.DATABASE)).contains("rule", "--max-rejects");
    DB.execute("drop rule r on t; alter table t enable row level security");
    assertThat(load("id\n1\n", ALL).failure(ErrorCode.NOT_ALLOWED)).contains("Row security");
  }

  @Test
  void onlyATableThatCanRefuseRowsNeedsATemporaryOne() {
    DB.execute("create table t (id int not null, v text default 'x'); create index on t (id)");
    DB.execute("revoke temp on database " + DB.name() + " from public");
    try {
      assertThat(load("id,v\n1,a\n,b\n", ALL).places()).containsExactly("3 id");
      DB.execute("alter table t add check (id > 0)");
      assertThat(load("id\n2\n", ALL).failure(ErrorCode.NOT_ALLOWED)).contains("TEMPORARY");
      assertThat(load("id\n2\n").places()).isEmpty();
    } finally {
      DB.execute("grant temp on database " + DB.name() + " to public");
    }
  }
}

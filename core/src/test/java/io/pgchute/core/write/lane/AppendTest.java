package io.pgchute.core.write.lane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Profile;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AppendTest extends WithLanes {
  private static final String KEYED = "create table t (id int primary key, v text)";

  @Test
  void eachLaneStoresItsShareInATransactionOfItsOwn() {
    own(KEYED);
    Outcome outcome = onLanes(3, numbered(300));
    assertThat(outcome.result().rows().loaded()).isEqualTo(300);
    assertThat(outcome.notes()).doesNotContain("lane");
    assertThat(outcome.result().profile().lanes()).isEqualTo(3);
    assertWrittenBy(3, 300);
    assertThat(DB.value("select sum(id) from t")).isEqualTo("45150");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void noBatchIsWrittenOverBeforeItIsSent(int lanes) {
    own("create table t (id int, v text)");
    // Enough to fill the sockets, so that batches wait while the parsers use released arrays again.
    String text =
        IntStream.range(10_000, 40_000)
            .mapToObj(id -> id + "," + String.valueOf(id).repeat(100) + "\n")
            .collect(Collectors.joining("", "id,v\n", ""));

    assertThat(load(text, "lanes=" + lanes, "workers=3", "chunk-size=16KiB").places()).isEmpty();

    assertWrittenBy(lanes, 30_000);
    assertThat(DB.value("select count(distinct id) from t where v = repeat(id::text, 100)"))
        .isEqualTo("30000");
  }

  @Test
  void lanesThatGetNoRowsAreNotPrepared() {
    own(KEYED);
    assertThat(onLanes(4, "id,v\n").places()).isEmpty();
    assertThat(onLanes(4, numbered(2)).places()).isEmpty();
    assertWrittenBy(2, 2);
  }

  @Test
  void sequencesAndStatisticsCoverEveryLanesRows() {
    own("create table t (id serial, v text) with (autovacuum_enabled = off)");
    // The header is the first chunk, so each row in turn is the first of another lane.
    for (int highest = 1; highest <= 3; highest++) {
      DB.execute("truncate t restart identity");
      onLanes(3, numbered(200).replace("\n" + highest + ",", "\n900,"));
      assertThat(DB.value("select nextval('t_id_seq')")).isEqualTo("901");
      assertThat(DB.value("select reltuples from pg_class where oid = 't'::regclass"))
          .isEqualTo("200");
    }
  }

  @Test
  void textCopyOnALaneReadsDatesByTheLoadsRules() {
    own("create table t (x xml, at timestamptz)");
    String row = "<a/>,03/04/2026 12:00\n";
    onLanes(2, "x,at\n" + row + row, "timezone=Asia/Tokyo", "date-order=dmy");
    assertThat(DB.rows("select distinct at from t")).containsExactly("2026-04-03 03:00:00+00");
    assertWrittenBy(2, 2);
  }

  @Test
  void partitionsAndARoleWithRightsOnColumnsOnly() {
    DB.execute(
        """
        create table t (id int, v text) partition by hash (id);
        create table t0 partition of t for values with (modulus 2, remainder 0);
        create table t1 partition of t for values with (modulus 2, remainder 1);
        revoke all on t from %1$s; grant insert (id, v) on t to %1$s
        """
            .formatted(LOADER.name()));
    assertThat(onLanes(2, numbered(50)).places()).isEmpty();
    assertWrittenBy(2, 50);
  }

  @Test
  void rejectsThatParsersFindNeedNoStage() {
    own("create table t (id int, v text)");
    Outcome outcome = onLanes(2, "id,v\n1,a\nx,b\n3,c\ny,d\n", ALL);
    assertThat(outcome.places()).containsExactly("3 id", "5 id");
    assertWrittenBy(2, 2);
  }

  @Test
  void binaryInputUnderAnAllowanceLeavesTheLanesFreeToPrepare() {
    own("create table t (id int)");
    byte[] binary =
        "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0\0\1\0\0\0\4\0\0\0\7\377\377"
            .getBytes(StandardCharsets.ISO_8859_1);
    Outcome outcome = loadBytes(List.of("id\n1\n2\n".getBytes(UTF_8), binary), with(2, ALL, PIPE));
    assertThat(outcome.notes()).contains("Used one lane for COPY binary").doesNotContain("again");
    assertThat(DB.rows("select id from t order by 1")).containsExactly("1", "2", "7");
  }

  @Test
  void earliestRefusalOfAllLanesIsReported() {
    own("create table t (id int check (id not in (7, 8, 9, 30)), v text)");
    assertThat(onLanes(3, numbered(40)).failure(ErrorCode.BAD_ROW)).startsWith("0.csv:8:");
    assertThat(onLanes(3, numbered(20) + "x,v\n").failure(ErrorCode.BAD_ROW))
        .startsWith("0.csv:8:");
    assertThat(load(List.of(numbered(7), "id,v\n8,v\n"), with(3)).failure(ErrorCode.BAD_ROW))
        .startsWith("0.csv:8:");
    assertThat(rows()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          primary key (id)                                | 1h
          primary key (id)                                | 0s
          unique (id) deferrable                          | 1h
          unique (id) deferrable initially deferred       | 1h
          exclude (id with =)                             | 1h
          exclude (id with =) deferrable initially deferred | 1h
          """)
  void sameKeyInTwoLanesEndsAsOnOne(String constraint, String patience) {
    own("create table t (id int, v text, " + constraint + ")");
    String text = "id,v\n1,a\n1,b\n2,c\n";
    String onOne = load(text).failure(ErrorCode.BAD_ROW);
    Outcome outcome = onLanes(2, text, "lock-timeout=" + patience);
    assertThat(outcome.failure(ErrorCode.BAD_ROW)).isEqualTo(onOne);
    assertThat(outcome.notes()).contains("Ran again on one lane");
    assertThat(rows()).isEmpty();
  }

  @Test
  void deferredForeignKeyFailsAsOnOneLane() {
    own(
        "create table u (id int primary key); insert into u values (1), (2);"
            + " create table t (id int references u deferrable initially deferred, v text)");
    assertThat(onLanes(2, numbered(3)).failure(ErrorCode.BAD_ROW))
        .isEqualTo(load(numbered(3)).failure(ErrorCode.BAD_ROW));
    assertThat(rows()).isEmpty();
  }

  @Test
  void waitThroughAnApplicationsSessionIsSeen() throws Exception {
    own(KEYED);
    FutureTask<Outcome> load;
    try (Connection application = holding("insert into t values (2, 'app')")) {
      load = inBackground(() -> onLanes(2, numbered(2), "lock-timeout=1h"));
      awaitBlocked(1);
      awaitRows(
          1,
          "select from pg_stat_activity where state = 'idle in transaction' and query ilike 'copy%' and datname = current_database()");
      Sql.execute(application, "insert into t values (1, 'app')");
    }
    assertThat(load.get().notes()).contains("lanes waited for each other");
    assertWrittenBy(1, 2);
  }

  @Test
  void waitForAnApplicationAloneIsALockTimeout() throws SQLException {
    own(KEYED);
    try (Connection application = holding("insert into t values (2, 'app')")) {
      assertThat(onLanes(2, numbered(2), "lock-timeout=200ms").failure(ErrorCode.LOCKED))
          .contains("--lock-timeout");
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void refusedPrepareRunsAgainOnOneLane() {
    own(
        "create function ring() returns text language sql as $$ select pg_notify('bell', '')::text $$;"
            + " create table t (id int, v text, rung text default ring())");
    assertThat(onLanes(2, numbered(4), PIPE).failure(ErrorCode.DATABASE)).contains("--lanes 1");
    assertThat(rows()).isEmpty();
    assertThat(onLanes(2, numbered(4)).notes()).contains("could not prepare", "NOTIFY");
    assertWrittenBy(1, 4);
  }

  @Test
  void profileSuggestsLanesOnlyWhereTheyCouldHelp() {
    own(KEYED);
    assertThat(load(numbered(1)).result().profile().lanes()).isEqualTo(1);
    assertThat(load(numbered(1), "mode=replace").result().profile().lanes()).isZero();
    assertThat(load(numbered(1), DRY).result().profile().lanes()).isZero();

    Profile slow = new Profile(Map.of("write", 2.0), "write", Map.of("worker-0", 9L), 1);
    assertThat(slow.toJson().string("advice")).contains("--lanes");
    assertThat(Profile.fromJson(JsonObject.parse(slow.toJson().toString()))).isEqualTo(slow);
    assertThat(new Profile(slow.seconds(), "parse", slow.chunksByParser(), 1).advice()).isEmpty();
    assertThat(new Profile(slow.seconds(), "write", slow.chunksByParser(), 2).advice()).isEmpty();
    assertThat(new Profile(slow.seconds(), "write", Map.of("worker-0", 1L), 1).advice()).isEmpty();
  }
}

package io.pgchute.core.write.mode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplaceTest extends WithTable {
  private static final String REPLACE = "mode=replace";
  private static final String T =
      "create table t (id int, v text); insert into t values (1, 'old')";

  @Test
  void rowsAreFrozenSoEvenAnOlderSnapshotSeesThem() throws SQLException {
    own(T);
    try (Connection reader = DB.connect()) {
      Sql.execute(reader, "begin isolation level repeatable read; select 1");
      load("id,v\n2,new\n", REPLACE).places();
      assertThat(Sql.text(reader, "select v from t")).isEqualTo("new");
    }
    assertThat(DB.value("select relallvisible from pg_class where oid = 't'::regclass"))
        .isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alter table t add primary key (id); create table c (id int references t) | c_id_fkey of c",
        "create table heir () inherits (t)                                        | inherit",
        "alter table t rename to base; create view t as table base                | view",
      })
  void tableThatTruncateWouldHarmIsRefusedEvenByADryRun(String ddl, String reason) {
    own(T + "; " + ddl);
    for (String how : List.of(DRY, "force")) {
      assertThat(load("id,v\n2,new\n", REPLACE, how).failure(ErrorCode.UNFIT_MODE))
          .contains(reason);
    }
    assertThat(DB.rows("table t")).containsExactly("1|old");
  }

  @Test
  void partitionPublishedThroughItsRootIsRefused() {
    own(
        "create table root (id int, v text) partition by list (id); create table t partition of root default");
    DB.execute("create publication via_root for table root with (publish_via_partition_root)");
    try {
      assertThat(load("id,v\n2,new\n", REPLACE).failure(ErrorCode.UNFIT_MODE))
          .contains("subscribers");
      DB.execute("alter publication via_root set (publish_via_partition_root = false)");
      assertThat(load("id,v\n2,new\n", REPLACE).places()).isEmpty();
    } finally {
      DB.execute("drop publication via_root");
    }
  }

  @Test
  void foreignKeyToItselfIsNoObstacle() {
    own("create table t (id int primary key, up int references t); insert into t values (1, 1)");
    load("id,up\n2,3\n3,\n", REPLACE, "indexes=rebuild").places();
    assertThat(rows()).containsExactly("2|3", "3|∅");
  }

  @Test
  void roleNeedsTruncateAndNothingMore() {
    DB.execute(T + "; revoke select on t from " + LOADER.name());
    assertThat(load("id,v\n2,new\n", REPLACE).failure(ErrorCode.NOT_ALLOWED)).contains("TRUNCATE");
    DB.execute("grant truncate on t to " + LOADER.name());
    load("id,v\n2,new\n", REPLACE).places();
    assertThat(rows()).containsExactly("2|new");
  }

  @Test
  void readersGetThroughWhileTheLoadWaitsForItsLock() throws Exception {
    own(T);
    try (Connection holder = DB.connect();
        Connection reader = DB.connect()) {
      Sql.execute(holder, "begin; select from t");
      CompletableFuture<Outcome> load = waitingLoad();
      assertThat(Sql.text(reader, "select v from t")).isEqualTo("old");
      assertThat(load).isNotDone();
      Sql.execute(holder, "commit");
      assertThat(load.get().places()).isEmpty();
    }
    assertThat(rows()).containsExactly("2|new");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void publicationThatSendsDeletesButNoTruncateIsRefused(boolean partitioned) {
    own(
        partitioned
            ? "create table t (id int, v text) partition by list (id); create table leaf partition of t default"
            : T);
    DB.execute("create publication partial for table t with (publish = 'insert, delete')");
    try {
      assertThat(load("id,v\n2,new\n", REPLACE).failure(ErrorCode.UNFIT_MODE))
          .contains("publication partial", "TRUNCATE");
      for (String publish : List.of("insert", "insert, delete, truncate")) {
        DB.execute("alter publication partial set (publish = '" + publish + "')");
        assertThat(load("id,v\n2,new\n", REPLACE).places()).isEmpty();
      }
    } finally {
      DB.execute("drop publication partial");
    }
  }

  @Test
  void heirThatComesWhileTheLoadWaitsForItsLockKeepsItsRows() throws Exception {
    own(T + "; create table heir (like t); insert into heir values (9, 'heir')");
    try (Connection holder = DB.connect()) {
      Sql.execute(holder, "begin; alter table heir inherit t");
      CompletableFuture<Outcome> load = waitingLoad();
      Sql.execute(holder, "commit");
      assertThat(load.get().failure(ErrorCode.UNFIT_MODE)).contains("inherit");
    }
    assertThat(DB.rows("table heir")).containsExactly("9|heir");
  }

  private static CompletableFuture<Outcome> waitingLoad() {
    CompletableFuture<Outcome> load =
        CompletableFuture.supplyAsync(() -> load("id,v\n2,new\n", REPLACE, "lock-timeout=100s"));
    String waits = "select from pg_locks where not granted and relation = 't'::regclass";
    await().pollInterval(Duration.ofMillis(10)).until(() -> !DB.rows(waits).isEmpty());
    return load;
  }
}

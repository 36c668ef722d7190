package io.pgchute.core.write.lane;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.db.Sql;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FewerLanesTest extends WithLanes {
  private static final String PLAIN = "create table t (id int, v text)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          create table t (id int primary key, v text, up int references t)   | force                | foreign key to itself
          create table t (id int check (id > 0), v text)                     | max-rejects=1        | temporary table
          create table t (id int, v text)                                    | delete-matching=v=x  | --delete-matching
          select                                                             | create               | is created
          create table t (id int, v text); create index on t (v)             | indexes=rebuild      | --indexes rebuild
          create table t (id int, v text); create index on t (v)             | indexes=drop         | --indexes drop
          create table t (id int, v text)                                    | mode=replace         | --mode replace
          create table t (id int primary key, v text)                        | mode=upsert          | --mode upsert
          create table t (id int primary key, v text)                        | pipe                 | a pipe
          create table t (id int, v text, exclude (id with =))               | pipe                 | a pipe
          """)
  void oneNoteSaysWhyThereIsOneLane(String table, String option, String reason) {
    own(table);
    assertFellBack(onLanes(3, numbered(6), option), reason);
    assertWrittenBy(1, 6);
  }

  @Test
  void triggerOnAPartitionCountsAndOneForUpdatesDoesNot() {
    own(PLAIN + " partition by list (v); create table rest partition of t default");
    trigger("before update on t for each row", "return new");
    assertThat(onLanes(3, numbered(6)).notes()).doesNotContain("lane");
    trigger("after insert on rest for each row", "return new");
    assertFellBack(onLanes(3, numbered(6)), "triggers");
  }

  @Test
  void viewHasOneLane() {
    own("create table u (id int, v text); create view t as select * from u");
    trigger("instead of insert on t for each row", "insert into u select new.*; return new");
    assertFellBack(onLanes(3, numbered(6)), "a view");
  }

  @Test
  void pipeHasLanesWhereNoKeyCanClashAndADryRunIgnoresThem() {
    own(PLAIN + "; create index on t (id)");
    assertThat(onLanes(3, numbered(6), DRY).notes()).doesNotContain("lane");
    assertThat(onLanes(3, numbered(6), PIPE).notes()).doesNotContain("lane");
    assertWrittenBy(3, 6);
  }

  @Test
  void lanesAreNoMoreThanTheFreePreparedSlots() throws SQLException {
    own(PLAIN);
    int slots = Integer.parseInt(DB.value("show max_prepared_transactions"));
    try {
      occupy(0, slots - 2);
      assertThat(onLanes(3, numbered(6)).notes())
          .contains("Used 2 lanes, not 3: the server's max_prepared_transactions is " + slots);
      occupy(slots - 2, slots);
      assertFellBack(onLanes(3, numbered(6)), "max_prepared_transactions");
    } finally {
      DB.rows(PREPARED).forEach(name -> DB.execute("rollback prepared '" + name + "'"));
    }
    assertWrittenBy(3, 12);
  }

  @Test
  void refusedLoginGivesFewerLanesAndLeavesAConnectionForTheParsers() {
    own("create table t (id int, v tsvector)");
    awaitRows(0, "select from pg_stat_activity where usename = '" + LOADER.name() + "'");
    DB.execute("alter role " + LOADER.name() + " connection limit 5");
    try {
      assertThat(onLanes(3, numbered(60), "workers=4").notes())
          .contains("Used 2 lanes, not 3: no more connections");
    } finally {
      DB.execute("alter role " + LOADER.name() + " connection limit -1");
    }
    assertWrittenBy(2, 60);
  }

  @Test
  void lanesDoNotQueueBehindASessionThatWaitsForTheLoad() throws Exception {
    own(PLAIN);
    FutureTask<Outcome> load;
    FutureTask<Boolean> alter;
    try (Connection first = holding("lock table t")) {
      load = inBackground(() -> onLanes(3, numbered(6), "lock-timeout=1h"));
      awaitBlocked(1);
      alter = inBackground(() -> DB.rows("alter table t add w int").isEmpty());
      awaitBlocked(2);
    }
    assertFellBack(load.get(), "another session is waiting to lock public.t");
    alter.get();
    assertWrittenBy(1, 6);
  }

  @Test
  void noLedgerMeansOneLane() throws InterruptedException {
    own(PLAIN);
    load(numbered(0));
    TestDatabase.Role stranger = DB.createRole();
    DB.execute("grant usage on schema public to public; grant insert on t to " + stranger.name());
    Route route = DirectRoute.preferringLedger(Database.resolve(stranger.uri(), Map.of()));
    LoadResult result = route.load(loadOf(UUID.randomUUID(), numbered(6)), Progress.Listener.NONE);
    assertFellBack(new Outcome(result, List.of()), "no ledger");
    assertWrittenBy(1, 6);
  }

  private static void occupy(int from, int to) throws SQLException {
    try (Connection connection = DB.connect()) {
      for (int slot = from; slot < to; slot++) {
        Sql.execute(connection, "begin; prepare transaction '" + DB.name() + slot + "'");
      }
    }
  }

  private static void assertFellBack(Outcome outcome, String reason) {
    assertThat(outcome.places()).isEmpty();
    assertThat(outcome.result().notes())
        .filteredOn(note -> note.contains("lane"))
        .singleElement()
        .asString()
        .startsWith("Used one lane, not 3: ")
        .contains(reason);
  }
}

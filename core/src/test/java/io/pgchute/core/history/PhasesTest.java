package io.pgchute.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.db.Sql;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Profile;
import io.pgchute.core.route.Route;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server sleeps where a phase is to be long, which gives that phase a lower bound. */
class PhasesTest extends WithTable {
  @ParameterizedTest
  @CsvSource({
    "mode=append,          write",
    "mode=upsert,          merge",
    "indexes=rebuild,      index",
    "mode=swap lanes=2 indexes=rebuild, index",
  })
  void theServersWorkShowsInItsPhase(String options, String phase) {
    own(
        """
        create function slow(int) returns int immutable language sql as 'select $1 from pg_sleep(0.1)';
        create table t (id int primary key, v int); create index on t (slow(v))
        """);

    PastLoad load = recorded(load("id,v\n1,1\n2,2\n", (options + " chunk-size=1").split(" ")));

    assertThat(load.result().error()).isNull();
    assertThat(load.phases().get(phase)).as("%s", load.phases()).isGreaterThanOrEqualTo(0.19);
  }

  @ParameterizedTest
  @CsvSource({"append, access exclusive", "replace, access share", "swap, access share"})
  void aLoadThatGaveUpOnALockHasSpentItsTimeWaiting(String mode, String lock) throws SQLException {
    own("create table t (id int)");
    try (Connection holder = DB.connect()) {
      holder.setAutoCommit(false);
      Sql.execute(holder, "lock t in " + lock + " mode");

      Outcome failed = load("id\n1\n", "mode=" + mode, "lock-timeout=300ms");

      failed.failure(ErrorCode.LOCKED);
      assertThat(recorded(failed).phases().get("wait")).isGreaterThanOrEqualTo(0.25);
    }
  }

  @Test
  void aFirstRunThatWasInVainIsAPhase() {
    own("create table t (id int unique)");

    assertThat(recorded(load("id\n1\n1\n", "indexes=rebuild")).phases())
        .containsKey("retry")
        .doesNotContainKey("index");
  }

  @Test
  void aSlowCommitIsAddedToTheLedger() {
    own("create table t (id int)");
    DB.execute(
        """
        create function nap() returns trigger language plpgsql as 'begin perform pg_sleep(0.3); return null; end';
        create constraint trigger nap after insert on t initially deferred for each row execute function nap()
        """);

    assertThat(recorded(load("id\n1\n")).phases().get("commit")).isGreaterThanOrEqualTo(0.3);
  }

  @Test
  void aRowOfAnEarlierReleaseIsSharedOutByItsStagesEvenIfTheyOverlap() {
    Map<String, Double> stages =
        Map.of("parse", 9.0, "waitForBatches", 1.0, "write", 2.0, "index", 4.0);
    LoadResult result =
        LoadResult.without(UUID.randomUUID(), LoadState.COMMITTED, "t", List.of(), null);
    Profile profile = new Profile(stages, "write", Map.of());

    assertThat(Phases.of(result.timed(7.5, profile)))
        .isEqualTo(Map.of("write", 3.0, "index", 4.0, "other", 0.5));
    assertThat(Phases.of(result.timed(5, profile))).isEqualTo(Map.of("write", 3.0, "index", 2.0));
  }

  /** The ledger's account, which must add up, and be the one that the first report leads to. */
  private static PastLoad recorded(Outcome outcome) {
    try (Route route = DirectRoute.requiringLedger(Database.resolve(DB.uri(), Map.of()))) {
      PastLoad load = route.historyOf(outcome.result().loadId()).get(0);
      PastLoad told = PastLoad.of(outcome.result(), load.mode(), load.startedAt(), null, null);
      assertThat(told.toJson(false)).hasToString(load.toJson(false).toString());
      assertThat(load.result().profile().phases()).isEqualTo(load.phases());
      assertThat(
              DB.value(
                  "select round(seconds * 1000) from pgchute.loads where load_id = '"
                      + load.result().loadId()
                      + "'"))
          .isEqualTo(
              ""
                  + load.phases().values().stream()
                      .mapToLong(time -> Math.round(time * 1000))
                      .sum());
      return load;
    }
  }
}

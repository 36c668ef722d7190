package io.pgchute.core.write.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TcpProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Invariants 1 and 2: wherever a load on lanes breaks off, it ends whole or not at all. */
class CrashTest extends WithLanes {
  private final TcpProxy proxy = TcpProxy.to(DB.host(), DB.port());
  private final UUID id = UUID.randomUUID();
  private final Route direct = routeOf(LOADER.uri());
  private final Route proxied =
      routeOf(
          LOADER.uri().replace(DB.host() + ":" + DB.port(), "127.0.0.1:" + proxy.port())
              + "?sslmode=disable");

  @BeforeEach
  void createTable() {
    own("create table t (id int primary key, v text)");
    direct.check();
  }

  @AfterEach
  void closeProxy() {
    proxy.close();
  }

  @ParameterizedTest
  @CsvSource({
    "set constraints, false",
    "prepare transaction, false",
    "prepare transaction, true",
    "update pgchute.loads, true",
    "COMMIT, false"
  })
  void breakBeforeTheDecisionLeavesNothingAndTheLoadCanRunAgain(String marker, boolean arrives)
      throws InterruptedException {
    arm(marker, arrives);
    assertThatThrownBy(() -> run(proxied))
        .isInstanceOfSatisfying(LoadException.class, e -> assertThat(e.code().isOutage()).isTrue());
    assertThat(proxy.markerCuts()).isEqualTo(1);
    assertThat(DB.rows(PREPARED)).isEmpty();
    assertThat(rows()).isEmpty();
    assertThat(run(direct).state()).isEqualTo(LoadState.COMMITTED);
    assertWrittenBy(3, 9);
  }

  @ParameterizedTest
  @CsvSource({
    "COMMIT, true",
    "commit prepared, false",
    "commit prepared, true",
    "analyze (skip_locked), false"
  })
  void breakAfterTheDecisionStillCommitsEveryLane(String marker, boolean arrives)
      throws InterruptedException {
    arm(marker, arrives);
    assertThat(run(proxied).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(proxy.markerCuts()).isEqualTo(1);
    assertWrittenBy(3, 9);
  }

  @Test
  void outageAfterTheDecisionIsResolvedOnReconnection() throws Exception {
    FutureTask<LoadResult> result = intoOutageAt("commit prepared");
    awaitRows(1, "select from pgchute.loads where load_id = '" + id + "'");
    assertThat(DB.rows(PREPARED)).hasSize(3);
    assertThat(result).isNotDone();
    proxy.refuse(false);
    assertThat(result.get().state()).isEqualTo(LoadState.COMMITTED);
    assertWrittenBy(3, 9);
  }

  @Test
  void outageBeforeTheDecisionIsResolvedByTheNextLoad() throws Exception {
    assertThatThrownBy(intoOutageAt("update pgchute.loads")::get)
        .hasCauseInstanceOf(LoadException.class);
    assertThat(DB.rows(PREPARED)).hasSize(3);
    assertThat(load(numbered(2), "mode=replace").places()).isEmpty();
    assertWrittenBy(1, 2);
  }

  @Test
  void cancelEndsEveryLane() throws Exception {
    try (Connection application = holding("insert into t values (9, 'held')")) {
      FutureTask<LoadResult> result = inBackground(() -> run(direct));
      awaitBlocked(1);
      assertThat(direct.cancel(id).state()).isEqualTo(LoadState.CANCELLED);
      assertThat(result.get().state()).isEqualTo(LoadState.CANCELLED);
      awaitRows(0, "select from pg_stat_activity where application_name like '%" + id + "'");
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void loadWhoseOwnSessionIsEndedRollsBackItsLanes() throws Exception {
    FutureTask<LoadResult> result;
    try (Connection application = holding("insert into t values (9, 'held')")) {
      result = inBackground(() -> run(direct));
      awaitBlocked(1);
      DB.execute(
          "select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory'"
              + " and database = (select oid from pg_database where datname = current_database())");
    }
    assertThatThrownBy(result::get).hasCauseInstanceOf(LoadException.class);
    assertThat(rows()).isEmpty();
  }

  /** Holds the load up until the proxy is set to break it at the marker and to let no one in. */
  private FutureTask<LoadResult> intoOutageAt(String marker) throws SQLException {
    try (Connection application = holding("insert into t values (9, 'held')")) {
      FutureTask<LoadResult> result = inBackground(() -> run(proxied));
      awaitBlocked(1);
      proxy.refuse(true);
      arm(marker, false);
      return result;
    }
  }

  private void arm(String marker, boolean arrives) {
    String whole = marker.equals("COMMIT") ? "COMMIT\0" : marker;
    if (arrives) {
      proxy.cutAfter(whole);
    } else {
      proxy.cutBefore(whole);
    }
  }

  private LoadResult run(Route route) throws InterruptedException {
    return route.load(loadOf(id, numbered(9)), Progress.Listener.NONE);
  }
}

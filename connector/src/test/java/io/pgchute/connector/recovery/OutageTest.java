package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.connection.Database;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TcpProxy;
import io.pgchute.testkit.TestDatabase;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.client.KafkaRoute;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 2: a broken connection never doubles a load, and never makes a result untrue. */
class OutageTest extends WithSink {
  private final TcpProxy proxy = closing(TcpProxy.to(db.host(), db.port()));
  private final String uri =
      db.uri().replace(db.host() + ":" + db.port(), "127.0.0.1:" + proxy.port())
          + "?sslmode=disable";
  private final Route direct = DirectRoute.requiringLedger(Database.resolve(uri, Map.of()));

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void connectorCommitsOnceWhenTheConnectionBreaksAroundCommit(boolean arrives) throws Exception {
    sink.with("connection.url", uri).start();

    assertThat(cutAtCommit(route, arrives).get().state()).isEqualTo(LoadState.COMMITTED);

    assertThat(ids(db)).containsExactly(1, 2, 3);
    assertThat(proxy.markerCuts()).isEqualTo(1);
  }

  @Test
  void directLoadWhoseCommitArrivedSaysCommitted() throws Exception {
    assertThat(cutAtCommit(direct, true).get().state()).isEqualTo(LoadState.COMMITTED);

    assertThat(ids(db)).containsExactly(1, 2, 3);
    assertThat(proxy.markerCuts()).isEqualTo(1);
  }

  @Test
  void directLoadWhoseCommitWasLostFails() throws Exception {
    assertThatThrownBy(cutAtCommit(direct, false)::get).hasMessageContaining("connection");

    assertThat(ids(db)).isEmpty();
    assertThat(proxy.markerCuts()).isEqualTo(1);
  }

  @Test
  void directLoadThatCannotAskAfterCommitSaysThatItDoesNotKnow() throws Exception {
    db.execute("create unique index on t (id)");
    Load load = Input.rows(1, 3).into("t", "lock-timeout=1h");
    FutureTask<LoadResult> result;
    try (Connection holder = Loads.holding(db, "insert into t values (3, 'held')")) {
      result = Loads.start(direct, load);
      Loads.awaitBlocked(db, load);
      proxy.refuse(true);
      proxy.cutAfter("COMMIT\0");
    }

    assertThat(result.get().state()).isEqualTo(LoadState.PENDING);
    proxy.refuse(false);
    assertThat(direct.status(load.id()).orElseThrow().state()).isEqualTo(LoadState.COMMITTED);
  }

  @Test
  void connectorWaitsForItsDatabaseAndNewLoadsAreToldWhy() throws Exception {
    Load waiting = publish(Input.rows(1, 2).into("t", "wait=0s"));
    sink.with("connection.url", uri);
    proxy.refuse(true);
    sink.start();

    Loads.await()
        .untilAsserted(
            () ->
                assertThatThrownBy(route::check)
                    .hasMessageContainingAll("takes no loads", ":" + proxy.port())
                    .hasMessageNotContaining(db.password()));
    proxy.refuse(false);

    assertThat(outcomeOf(waiting).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(sink.failure()).isEmpty();
  }

  @Test
  void unreachableBrokerIsNamed() {
    proxy.close();
    String address = "127.0.0.1:" + proxy.port();
    Route nowhere =
        closing(
            new KafkaRoute(
                new KafkaSettings(Map.of("bootstrap.servers", address), "x"), List.of()));

    assertThatThrownBy(() -> Loads.run(nowhere, Input.rows(1, 1).into("t")))
        .isInstanceOfSatisfying(
            LoadException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.BROKER_UNREACHABLE))
        .hasMessageContaining(address);
  }

  @Test
  void connectorWithNoRightToALedgerPrintsSqlThatLetsItWork() {
    TestDatabase.Role role = db.createRole();
    db.execute("grant insert on t to " + role.name());
    sink.with("connection.url", role.uri()).start();

    String failure = Loads.await().until(sink::failure, Optional::isPresent).get();

    db.execute(failure.substring(failure.indexOf("create schema")));
    sink.start();
    Loads.await().ignoreExceptions().untilAsserted(route::check);
    commit(Input.rows(1, 1).into("t"));
  }

  @Test
  void tasksGiveUpTheLastConnectionOfARoleToTheLoadThatWaitsForIt() {
    TestDatabase.Role role = db.createRole();
    db.execute("grant insert on t to " + role.name());
    db.execute("create schema pgchute authorization " + role.name());
    sink.with("connection.url", role.uri()).with("tasks.max", "1").start();
    commit(Input.rows(1, 1).into("t"));
    db.execute("alter role " + role.name() + " connection limit 2");

    commit(Input.rows(2, 2).into("t", "wait=60s"));

    assertThat(ids(db)).containsExactly(1, 2);
  }

  @Test
  void loadThatEndsItsSessionEveryTimeCanBeCancelled() throws Exception {
    db.execute(
        """
        create sequence tries;
        create function die() returns trigger language plpgsql as
          'begin perform nextval(''tries''), pg_terminate_backend(pg_backend_pid()); return new; end';
        create trigger die before insert on t for each row when (new.id = 1) execute function die()
        """);
    sink.start();
    Load fatal = publish(Input.rows(1, 1).into("t", "wait=0s"));
    Load next = publish(Input.rows(2, 2).into("t", "wait=0s"));
    Loads.await().until(() -> db.rows("select 1 from tries where last_value > 1").size() == 1);
    commit(Input.rows(3, 3).into("u"));

    assertThat(route.cancel(fatal.id()).state()).isEqualTo(LoadState.CANCELLED);

    assertThat(outcomeOf(next).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(ids(db)).containsExactly(2);
  }

  /** A held key stops the load in its COPY, so that the next COMMIT is certainly the load's. */
  private FutureTask<LoadResult> cutAtCommit(Route through, boolean arrives) throws Exception {
    db.execute("create unique index on t (id) where v = 'value 3'");
    Load load = Input.rows(1, 3).into("t", "force", "lock-timeout=1h");
    try (Connection holder = Loads.holding(db, "insert into t values (3, 'value 3')")) {
      FutureTask<LoadResult> result = Loads.start(through, load);
      Loads.awaitBlocked(db, load);
      if (arrives) {
        proxy.cutAfter("COMMIT\0");
      } else {
        proxy.cutBefore("COMMIT\0");
      }
      return result;
    }
  }
}

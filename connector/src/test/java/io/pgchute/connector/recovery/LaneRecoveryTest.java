package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.db.Sql;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.testkit.TcpProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaneRecoveryTest extends WithSink {
  private static final String PREPARED =
      "select gid from pg_prepared_xacts where database = current_database()";

  @ParameterizedTest
  @ValueSource(strings = {"update pgchute.loads", "commit prepared"})
  void connectorCommitsOnceWhenItsConnectionBreaksWithLanesPrepared(String marker) {
    TcpProxy proxy = closing(TcpProxy.to(db.host(), db.port()));
    String uri = db.uri().replace(db.host() + ":" + db.port(), "127.0.0.1:" + proxy.port());
    sink.with("connection.url", uri + "?sslmode=disable").start();
    proxy.cutBefore(marker);
    commit(Input.rows(1, 4).into("t", "lanes=2", "chunk-size=1"));
    assertThat(proxy.markerCuts()).isEqualTo(1);
    assertThat(ids(db)).containsExactlyInAnyOrder(1, 2, 3, 4);
    assertThat(db.rows(PREPARED)).isEmpty();
  }

  @Test
  void coordinatorResolvesLeftoversWithoutALoad() throws SQLException {
    try (Connection run = Loads.holding(db, "select");
        Connection lane = Loads.holding(db, "select")) {
      String name = RunToken.of(run, UUID.randomUUID()).preparedName(0, 0);
      Sql.execute(lane, "insert into t values (1, 'a'); prepare transaction '" + name + "'");
    }
    sink.start();
    Loads.await().until(() -> db.rows(PREPARED).isEmpty());
    assertThat(ids(db)).isEmpty();
  }
}

package io.pgchute.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TcpProxyTest {
  @AutoClose private final TestDatabase db = TestDatabase.create();
  @AutoClose private final TcpProxy proxy = TcpProxy.to(db.host(), db.port());

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + proxy.port() + "/" + db.name() + "?ApplicationName=via",
        db.user(),
        db.password());
  }

  @Test
  void outageBreaksOldAndNewConnectionsUntilItEnds() throws SQLException {
    try (Connection before = connect()) {
      proxy.refuse(true);
      assertThat(before.isValid(5)).isTrue();
      proxy.cutConnections();
      assertThat(before.isValid(5)).isFalse();
    }
    assertThatThrownBy(this::connect).isInstanceOf(SQLException.class);

    proxy.refuse(false);
    try (Connection after = connect()) {
      assertThat(after.isValid(5)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"before, 0", "after, 1"})
  void commitFailsForTheClientAndHappensOnlyIfDelivered(String when, String rows)
      throws SQLException {
    db.execute("CREATE TABLE t (a int)");
    try (Connection session = connect()) {
      session.setAutoCommit(false);
      session.createStatement().execute("INSERT INTO t VALUES (1)");
      if (when.equals("before")) {
        proxy.cutBefore("COMMIT");
      } else {
        proxy.cutAfter("COMMIT");
      }
      assertThatThrownBy(session::commit).isInstanceOf(SQLException.class);
    }

    await()
        .until(
            () -> db.rows("SELECT FROM pg_stat_activity WHERE application_name = 'via'").isEmpty());
    assertThat(db.value("SELECT count(*) FROM t")).isEqualTo(rows);
    assertThat(proxy.markerCuts()).isOne();
  }
}

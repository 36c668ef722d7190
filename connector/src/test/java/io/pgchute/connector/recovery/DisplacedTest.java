package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.connector.config.SinkSettings;
import io.pgchute.connector.coordinator.Coordinator;
import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.result.Problem;
import io.pgchute.testkit.TcpProxy;
import io.pgchute.topics.message.Status;
import io.pgchute.topics.read.Log;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A coordinator that has been displaced must not keep publishers from its healthy successor. */
class DisplacedTest extends WithSink {
  @Test
  void sessionThatTheSuccessorEndsIsNoOutage() {
    startCoordinator(db.uri());
    commit(Input.rows(1, 1).into("t"));
    db.execute(
        """
        create sequence claims;
        create function count_claim() returns trigger language plpgsql as
          'begin perform nextval(''claims''); return null; end';
        create trigger claims after update of epoch on pgchute.coordinators
          execute function count_claim()
        """);

    startCoordinator(db.uri());

    // The successor's claim, and two by the first coordinator, which has therefore noticed.
    Loads.await().until(() -> db.value("select last_value >= 3 from claims").equals("t"));
    assertThat(announcedProblems()).isEmpty();
    commit(Input.rows(2, 2).into("t"));
  }

  @Test
  void outageIsTakenBackOnceItFindsASuccessor() {
    TcpProxy proxy = closing(TcpProxy.to(db.host(), db.port()));
    startCoordinator(db.uri().replace(db.host() + ":" + db.port(), "127.0.0.1:" + proxy.port()));
    commit(Input.rows(1, 1).into("t"));
    proxy.refuse(true);
    proxy.cutConnections();
    startCoordinator(db.uri());
    Loads.await().until(() -> db.value("select epoch from pgchute.coordinators").equals("2"));
    int before = announcedProblems().size();
    Loads.await().until(() -> announcedProblems().size() > before + 1);
    Loads.await()
        .untilAsserted(
            () -> assertThatThrownBy(route::check).hasMessageContaining("takes no loads"));

    proxy.refuse(false);

    Loads.await().ignoreExceptions().untilAsserted(route::check);
    commit(Input.rows(2, 2).into("t"));
    assertThat(ids(db)).containsExactly(1, 2);
  }

  private void startCoordinator(String url) {
    sink.with("connection.url", url).with("batch.wait.ms", "0");
    closing(Coordinator.start(SinkSettings.of(sink.config())));
  }

  private List<Problem> announcedProblems() {
    List<Problem> problems = new ArrayList<>();
    try (Log<Status> log = Log.ofStatus(kafka)) {
      log.readToEnd(
          0,
          (offset, status) -> {
            if (status instanceof Status.Health health && health.problem() != null) {
              problems.add(health.problem());
            }
          });
    }
    return problems;
  }
}

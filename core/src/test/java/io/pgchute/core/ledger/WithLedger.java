package io.pgchute.core.ledger;

import static org.awaitility.Awaitility.await;

import io.pgchute.core.connection.Database;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** A database of its own for each test, and sessions in it that end with the test. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithLedger {
  @AutoClose final TestDatabase db = TestDatabase.create();
  private final List<Connection> sessions = new CopyOnWriteArrayList<>();

  @AfterEach
  void endSessions() throws SQLException {
    for (Connection session : sessions) {
      session.abort(Runnable::run);
    }
  }

  Connection connect(String uri, String applicationName) {
    Connection session = Database.resolve(uri, Map.of()).connect(applicationName);
    sessions.add(session);
    return session;
  }

  /** A superuser's session, once the ledger is there. */
  Connection session(String applicationName) throws SQLException {
    Connection session = connect(db.uri(), applicationName);
    LedgerSchema.require(session);
    return session;
  }

  Connection session() throws SQLException {
    return session("test");
  }

  /** Starts the work, and returns once the server shows it waiting for a lock. */
  <T> Future<T> blocked(Callable<T> work) {
    long before = waiting();
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    await().atMost(Duration.ofSeconds(60)).until(() -> waiting() > before);
    return task;
  }

  static Entry entry(String... files) {
    Instant start = Instant.parse("2026-03-04T05:06:07.089Z");
    return new Entry(UUID.randomUUID(), LoadSpec.forTable("t"), List.of(files), start, null, null);
  }

  private long waiting() {
    return Long.parseLong(
        db.value(
            "select count(*) from pg_stat_activity"
                + " where datname = current_database() and wait_event_type = 'Lock'"));
  }
}

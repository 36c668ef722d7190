package io.pgchute.connector.rig;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Ways to run loads, to hold them up, and to wait for them. */
public final class Loads {
  private Loads() {}

  public static LoadResult run(Route route, Load load) {
    try {
      return route.load(load, Progress.Listener.NONE);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public static FutureTask<LoadResult> start(Route route, Load load) {
    return inBackground(() -> run(route, load));
  }

  public static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  public static ConditionFactory await() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60));
  }

  /** A session with an open transaction that has run the statement. */
  public static Connection holding(TestDatabase database, String sql) throws SQLException {
    Connection connection = database.connect();
    connection.setAutoCommit(false);
    connection.createStatement().execute(sql);
    return connection;
  }

  /** Waits until a session of the load waits for a lock. */
  public static void awaitBlocked(TestDatabase database, Load load) {
    String sql =
        "select 1 from pg_stat_activity where wait_event_type = 'Lock' and application_name like '%"
            + (load.id() + "'");
    await().until(() -> !database.rows(sql).isEmpty());
  }
}

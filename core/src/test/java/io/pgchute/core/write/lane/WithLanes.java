package io.pgchute.core.write.lane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.db.Sql;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/** Loads one record a chunk on several lanes, and makes sure that no test leaves anything. */
abstract class WithLanes extends WithTable {
  static final String TINY = "chunk-size=1";
  static final String PREPARED =
      "select gid from pg_prepared_xacts where database = current_database() order by 1";

  @AfterEach
  void nothingIsLeftPrepared() {
    List<String> left = DB.rows(PREPARED);
    left.forEach(name -> DB.execute("rollback prepared '" + name + "'"));
    assertThat(left).isEmpty();
  }

  /** A header, and the rows (1, v) to (count, v). */
  static String numbered(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> id + ",v\n")
        .collect(Collectors.joining("", "id,v\n", ""));
  }

  static Outcome onLanes(int lanes, String text, String... options) {
    return load(text, with(lanes, options));
  }

  static String[] with(int lanes, String... options) {
    return Stream.concat(Stream.of(TINY, "lanes=" + lanes), Stream.of(options))
        .toArray(String[]::new);
  }

  static void assertWrittenBy(int transactions, int rows) {
    assertThat(DB.value("select count(distinct xmin::text), count(*) from t"))
        .isEqualTo(transactions + "|" + rows);
  }

  static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  /** A session with an open transaction that has run the statement. */
  static Connection holding(String sql) throws SQLException {
    Connection connection = DB.connect();
    connection.setAutoCommit(false);
    Sql.execute(connection, sql);
    return connection;
  }

  static void awaitRows(int count, String query) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .until(() -> DB.rows(query).size() == count);
  }

  static void awaitBlocked(int sessions) {
    awaitRows(
        sessions,
        "select pid from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()");
  }

  /** For three lanes that wait as long as it takes. */
  static Load loadOf(UUID id, String text) {
    return loadOf(id, List.of(text.getBytes(UTF_8)), with(3, "lock-timeout=1h", "analyze=on"));
  }

  static Route routeOf(String uri) {
    return DirectRoute.requiringLedger(Database.resolve(uri, Map.of()));
  }
}

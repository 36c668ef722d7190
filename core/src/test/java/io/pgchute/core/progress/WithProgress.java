package io.pgchute.core.progress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.db.Sql;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.input.Source;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.write.WithTable;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.postgresql.PGConnection;

/** Loads that run in the background, and a role that may read nothing but the view. */
abstract class WithProgress extends WithTable {
  static final TestDatabase.Role WATCHER = DB.createRole();

  final List<Progress> heard = new CopyOnWriteArrayList<>();
  final DirectRoute route = routeTo(LOADER.uri());
  private final List<AutoCloseable> opened = new ArrayList<>(List.of(route));

  /** Input that ends only when the test says so. */
  static final class Tap implements Source {
    private final CountDownLatch released = new CountDownLatch(1);
    private final String name;
    private final byte[] bytes;
    private final int held;
    private final boolean sized;

    Tap(String name, byte[] bytes, int held, boolean sized) {
      this.name = name;
      this.bytes = bytes;
      this.held = held;
      this.sized = sized;
    }

    static Tap pipe(String name) {
      byte[] bytes = "1,a\n".getBytes(UTF_8);
      return new Tap(name, bytes, bytes.length, false);
    }

    void release() {
      released.countDown();
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public OptionalLong size() {
      return sized ? OptionalLong.of(bytes.length) : OptionalLong.empty();
    }

    @Override
    public InputStream open() {
      InputStream stop =
          new InputStream() {
            @Override
            public int read() throws IOException {
              return read(new byte[1], 0, 1);
            }

            @Override
            public int read(byte[] into, int from, int most) throws IOException {
              try {
                released.await();
                return -1;
              } catch (InterruptedException e) {
                throw new IOException(e);
              }
            }
          };
      return new SequenceInputStream(
          new SequenceInputStream(new ByteArrayInputStream(bytes, 0, held), stop),
          new ByteArrayInputStream(bytes, held, bytes.length - held));
    }
  }

  record Running(UUID id, CompletableFuture<LoadResult> result) {
    void assertCommits() {
      assertThat(result.join().state())
          .as("%s", result.join().error())
          .isEqualTo(LoadState.COMMITTED);
    }
  }

  @BeforeEach
  void letTheWatcherRead() {
    route.check();
    DB.execute("grant usage on schema pgchute to " + WATCHER.name());
    DB.execute("grant select on pgchute.progress, pgchute.loads to " + WATCHER.name());
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable one : opened) {
      one.close();
    }
  }

  <T extends AutoCloseable> T closing(T one) {
    opened.add(one);
    return one;
  }

  static DirectRoute routeTo(String uri) {
    return DirectRoute.requiringLedger(Database.resolve(uri, Map.of()));
  }

  static Load text(String text, String... options) {
    return loadOf(UUID.randomUUID(), List.of(text.getBytes(UTF_8)), options);
  }

  Load from(Tap tap, String... options) {
    opened.add(tap::release);
    return new Load(UUID.randomUUID(), text("", options).spec(), List.of(tap));
  }

  Running start(Load load) {
    return start(route, load);
  }

  Running start(Route on, Load load) {
    return start(on, load, heard::add);
  }

  static Running start(Route on, Load load, Progress.Listener listener) {
    CompletableFuture<LoadResult> result = new CompletableFuture<>();
    new Thread(
            () -> {
              try {
                result.complete(on.load(load, listener));
              } catch (InterruptedException | RuntimeException e) {
                result.completeExceptionally(e);
              }
            })
        .start();
    return new Running(load.id(), result);
  }

  /** A session named "nightly" whose open transaction has run the statements. */
  Connection holding(String sql) throws SQLException {
    Connection holder = closing(DB.connect());
    holder.setClientInfo("ApplicationName", "nightly");
    holder.setAutoCommit(false);
    Sql.execute(holder, sql);
    return holder;
  }

  static int pid(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getBackendPID();
  }

  static String named(Connection holder) throws SQLException {
    return "process " + pid(holder) + " (role " + DB.user() + ", application \"nightly\")";
  }

  static List<RunningLoad> seen() {
    try (Route watching = routeTo(WATCHER.uri())) {
      return watching.running();
    }
  }

  /** The load's row, once the watching role sees one that fits. */
  static RunningLoad awaitRow(Running load, Predicate<RunningLoad> fits) {
    Predicate<RunningLoad> wanted = row -> row.loadId().equals(load.id()) && fits.test(row);
    return await()
        .failFast(() -> assertThat(load.result()).isNotDone())
        .until(WithProgress::seen, rows -> rows.stream().anyMatch(wanted))
        .stream()
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }

  static ConditionFactory await() {
    return Awaitility.await().pollInterval(Duration.ofMillis(50)).atMost(Duration.ofSeconds(40));
  }
}

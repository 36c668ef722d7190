package io.pgchute.cli.page;

import static org.awaitility.Awaitility.await;

import io.pgchute.bridge.BridgeState;
import io.pgchute.cli.output.Secrets;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.metrics.LoadCounters;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Profile;
import io.pgchute.core.result.RowCounts;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;

/** A page on a scripted route, whose clock moves only when a test moves it. */
abstract class WithPage {
  static final String URI_WITH_PASSWORD = "postgresql://app:hun\"ter2@db/shop";
  static final BridgeState SERVING = state(true, null, 0);

  final ScriptedRoute route = new ScriptedRoute();
  final LoadCounters counters = new LoadCounters();
  private final AtomicLong nanos = new AtomicLong();
  final StatusPage page =
      new StatusPage(
          HttpAddress.ANY_LOOPBACK_PORT,
          Path.of("inbox"),
          new Secrets(List.of(URI_WITH_PASSWORD)),
          nanos::get);
  volatile BridgeState state = SERVING;

  @AfterEach
  void closePage() {
    page.close();
    route.close();
  }

  static BridgeState state(boolean serving, String problem, int waiting, String... holds) {
    Duration oldest = Duration.ofSeconds(waiting == 0 ? 0 : 90);
    return new BridgeState(serving, problem, waiting, oldest, List.of(holds));
  }

  static LoadResult result(UUID id, LoadState state, String table, Problem error) {
    RowCounts rows = new RowCounts(7, 2, 1);
    Profile profile = new Profile(Map.of("write", 1.5), "write", Map.of(), 0, 1);
    return new LoadResult(
        id, state, table, List.of("a.csv"), rows, 300, 2, List.of(), error, profile);
  }

  void startBridge() {
    page.show(new Subject(route, () -> state, counters));
  }

  void pass(int seconds) {
    nanos.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
  }

  int port() {
    return URI.create(page.url()).getPort();
  }

  Fetched get(String path) {
    return Fetched.get(page.url() + path);
  }

  /** The report once the route has answered, which a busy machine may take a second poll for. */
  JsonObject reportWhen(Predicate<JsonObject> condition) {
    return await().pollDelay(Duration.ZERO).until(() -> get("status.json").json(), condition);
  }
}

package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.input.Source;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Profile;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A route with a ledger in memory. A row is a line, and a line that says "bad" fails the load. */
final class FakeRoute implements Route {
  /** Something that happens in the course of a load. */
  interface Hook {
    void run(Load load) throws IOException, InterruptedException;
  }

  static final Hook NOTHING = load -> {};
  static final Hook OUTAGE =
      load -> {
        throw new LoadException(ErrorCode.BROKER_UNREACHABLE, "The broker has gone.");
      };

  final List<Load> calls = new CopyOnWriteArrayList<>();

  /** One "table:content" for each commit. */
  final List<String> committed = new CopyOnWriteArrayList<>();

  final Map<UUID, LoadResult> ledger = new ConcurrentHashMap<>();
  final AtomicInteger checks = new AtomicInteger();
  volatile boolean down;
  volatile boolean pending;
  volatile Hook afterRead = NOTHING;
  volatile Hook afterCommit = NOTHING;

  @Override
  public void check() {
    if (down) {
      throw new LoadException(
          ErrorCode.DATABASE_UNREACHABLE, "Down, try " + checks.incrementAndGet());
    }
    checks.incrementAndGet();
  }

  @Override
  public LoadResult load(Load load, Progress.Listener progress) throws InterruptedException {
    calls.add(load);
    try {
      Source source = load.sources().get(0);
      byte[] bytes = read(source);
      afterRead.run(load);
      // As in a real route, a bad row can end the load before the file has been read to its end.
      if (!isBad(new String(bytes, UTF_8))) {
        source.checkUnchanged();
      }
      if (pending) {
        return without(load, LoadState.PENDING, null);
      }
      LoadResult result = ledger.computeIfAbsent(load.id(), id -> decide(load, bytes));
      afterCommit.run(load);
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] read(Source source) throws IOException {
    try (InputStream in = source.open()) {
      return in.readAllBytes();
    }
  }

  private static boolean isBad(String text) {
    return text.lines().anyMatch("bad"::equals);
  }

  private LoadResult decide(Load load, byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (isBad(text)) {
      return without(load, LoadState.FAILED, Problem.of(ErrorCode.BAD_ROW, "A bad row."));
    }
    String table = load.spec().table();
    boolean duplicate = committed.contains(table + ":" + text);
    if (!duplicate) {
      committed.add(table + ":" + text);
    }
    return new LoadResult(
        load.id(),
        duplicate ? LoadState.DUPLICATE : LoadState.COMMITTED,
        table,
        load.fileNames(),
        new RowCounts(duplicate ? 0 : text.lines().count(), 0, 0),
        bytes.length,
        0,
        List.of(),
        null,
        Profile.NONE);
  }

  private static LoadResult without(Load load, LoadState state, Problem why) {
    return LoadResult.without(load.id(), state, load.spec().table(), load.fileNames(), why);
  }

  @Override
  public Optional<LoadResult> status(UUID loadId) {
    return Optional.ofNullable(ledger.get(loadId));
  }

  @Override
  public LoadResult cancel(UUID loadId) {
    if (pending) {
      return LoadResult.without(loadId, LoadState.PENDING, "", List.of(), null);
    }
    return ledger.computeIfAbsent(
        loadId, id -> LoadResult.without(id, LoadState.CANCELLED, "", List.of(), null));
  }

  @Override
  public void close() {}
}

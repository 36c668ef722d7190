package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.spec.LoadSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An inbox, a route, and bridges between them. */
@Timeout(60)
abstract class InboxFixture implements BridgeListener {
  Path inbox;
  Path outside;

  final FakeRoute route = new FakeRoute();
  final List<String> notices = new CopyOnWriteArrayList<>();
  final List<LoadResult> finished = new CopyOnWriteArrayList<>();
  final List<Path> moved = new CopyOnWriteArrayList<>();
  final AtomicInteger watching = new AtomicInteger();
  LoadSpec defaults = LoadSpec.EMPTY;
  Readiness ready = Readiness.RENAME;
  Duration quiet = Duration.ofMillis(50);
  int maxLoads = 1;
  Path rules;
  Duration keepDone;
  OnFailure onFailure;
  Disk.Probe probe = Disk.Probe.NONE;

  private final List<FileBridge> bridges = new ArrayList<>();
  private final List<FutureTask<Void>> services = new ArrayList<>();

  @Override
  public void watching() {
    watching.incrementAndGet();
  }

  @Override
  public void finished(LoadResult result, Path movedTo) {
    moved.add(movedTo);
    finished.add(result);
  }

  @Override
  public void notice(String line) {
    notices.add(line);
  }

  @BeforeEach
  void makeFolders(@TempDir Path root) throws IOException {
    inbox = Files.createDirectory(root.resolve("inbox"));
    outside = Files.createDirectory(root.resolve("outside"));
  }

  @AfterEach
  void servicesEndCleanly() throws Exception {
    bridges.forEach(FileBridge::close);
    for (FutureTask<Void> service : services) {
      service.get(20, TimeUnit.SECONDS);
    }
  }

  FileBridge bridge() {
    return new FileBridge(
        new BridgeSettings(
            inbox, defaults, ready, quiet, maxLoads, false, rules, keepDone, onFailure),
        route,
        this,
        probe);
  }

  List<LoadResult> runOnce() throws InterruptedException {
    try (FileBridge bridge = bridge()) {
      return bridge.runOnce();
    }
  }

  FileBridge serve() {
    FileBridge bridge = bridge();
    FutureTask<Void> service =
        new FutureTask<>(
            () -> {
              bridge.run();
              return null;
            });
    bridges.add(bridge);
    services.add(service);
    new Thread(service).start();
    return bridge;
  }

  Path drop(String name, String text) throws IOException {
    Path file = inbox.resolve(name);
    Files.createDirectories(file.getParent());
    Path draft = Files.writeString(file.resolveSibling(".draft"), text);
    return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.APPEND);
  }

  /** The options with which a file was last loaded, as JSON. */
  String specOf(String file) {
    return route.calls.stream()
        .filter(load -> load.fileNames().contains(file))
        .reduce((a, b) -> b)
        .orElseThrow()
        .spec()
        .toJson()
        .toString();
  }

  /** Everything below the inbox but folders and the lock. */
  List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(inbox)) {
      return all.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
          .map(path -> inbox.relativize(path).toString())
          .filter(name -> !name.equals("_work/lock"))
          .toList();
    }
  }

  /** Stops a pass with its first file claimed and read, as an outage does. */
  void leaveClaimed() {
    route.afterRead = FakeRoute.OUTAGE;
    assertThatThrownBy(this::runOnce).isInstanceOf(LoadException.class);
    route.afterRead = FakeRoute.NOTHING;
  }

  /** Stops a pass with its first file committed, and the reply lost. */
  void leaveCommitted() {
    route.afterCommit = FakeRoute.OUTAGE;
    assertThatThrownBy(this::runOnce).isInstanceOf(LoadException.class);
    route.afterCommit = FakeRoute.NOTHING;
  }

  /** Runs a script in the inbox, for names that Java cannot write in every locale. */
  void shell(String script) throws Exception {
    Process shell = new ProcessBuilder("sh", "-ec", script).directory(inbox.toFile()).start();
    assertThat(shell.waitFor()).as(script).isZero();
  }

  List<Path> claims() throws IOException {
    return Disk.list(inbox.resolve("_work")).stream().filter(Files::isDirectory).toList();
  }

  Path claimedFile() throws IOException {
    assertThat(claims()).hasSize(1);
    return claims().get(0).resolve("data");
  }

  LoadResult resultOf(String name) throws IOException {
    return LoadResult.fromJson(
        JsonObject.parse(Files.readString(inbox.resolve(name + ".result.json"))));
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(30))
        .until(condition);
  }

  void awaitFinished(int count) {
    await(() -> finished.size() >= count);
  }

  void awaitNotice(String words) {
    await(() -> !noticesWith(words).isEmpty());
  }

  List<String> noticesWith(String words) {
    return notices.stream().filter(line -> line.contains(words)).toList();
  }
}

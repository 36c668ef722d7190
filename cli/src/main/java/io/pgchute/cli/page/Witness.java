package io.pgchute.cli.page;

import io.pgchute.bridge.BridgeListener;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongSupplier;

/** Keeps the latest of what the bridge tells, part of which no ledger or topic knows. */
final class Witness implements BridgeListener {
  private static final int NOTICES = 50;

  record Filed(PastLoad load, Path movedTo) {}

  record Notice(Instant at, String text) {}

  private final LongSupplier nanos;
  private final Map<UUID, OwnLoad> started = new LinkedHashMap<>();
  private final Deque<Filed> filed = new ArrayDeque<>();
  private final Deque<Notice> notices = new ArrayDeque<>();

  Witness(LongSupplier nanos) {
    this.nanos = nanos;
  }

  @Override
  public synchronized Progress.Listener started(UUID loadId, String file, String table) {
    if (started.size() >= Surveyor.RECENT) {
      // The ids that a changed file has given up are never finished.
      started.values().removeIf(load -> !load.isRunning());
    }
    OwnLoad load = new OwnLoad(loadId, file, table, nanos);
    started.put(loadId, load);
    return load;
  }

  @Override
  public synchronized void returned(UUID loadId) {
    Optional.ofNullable(started.get(loadId)).ifPresent(OwnLoad::returned);
  }

  @Override
  public synchronized void finished(LoadResult result, Path movedTo) {
    OwnLoad load = started.remove(result.loadId());
    Instant now = Instant.now();
    Instant start = load == null ? now : load.startedAt();
    filed.add(new Filed(new PastLoad(result, "", start, now, null, null), movedTo));
    if (filed.size() > Surveyor.RECENT) {
      filed.remove();
    }
  }

  @Override
  public synchronized void notice(String line) {
    notices.push(new Notice(Instant.now(), line));
    if (notices.size() > NOTICES) {
      notices.removeLast();
    }
  }

  synchronized List<RunningLoad> running() {
    return started.values().stream().filter(OwnLoad::isRunning).map(OwnLoad::now).toList();
  }

  synchronized boolean hasStarted(UUID loadId) {
    return started.containsKey(loadId);
  }

  synchronized List<Filed> filed() {
    return List.copyOf(filed);
  }

  /** The latest first. */
  synchronized List<Notice> notices() {
    return List.copyOf(notices);
  }
}

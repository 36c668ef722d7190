package io.pgchute.cli.page;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.progress.Pace;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.LongSupplier;

/** One of this bridge's loads, as its progress reports show it. */
final class OwnLoad implements Progress.Listener {
  private final UUID id;
  private final String file;
  private final String table;
  private final LongSupplier nanos;
  private final Instant startedAt = Instant.now();
  private Pace pace;
  private boolean withRoute = true;

  OwnLoad(UUID id, String file, String table, LongSupplier nanos) {
    this.id = id;
    this.file = file;
    this.table = table;
    this.nanos = nanos;
    this.pace = Pace.start(Step.STARTING.after(Progress.waiting(""), "", null), nanos.getAsLong());
  }

  @Override
  public synchronized void update(Progress progress) {
    pace = pace.next(progress, nanos.getAsLong());
    withRoute = true;
  }

  synchronized void returned() {
    withRoute = false;
  }

  synchronized boolean isRunning() {
    return withRoute;
  }

  Instant startedAt() {
    return startedAt;
  }

  synchronized RunningLoad now() {
    Progress latest = pace.progress();
    long elapsed = Math.max(0, Duration.between(startedAt, Instant.now()).toMillis());
    RunningLoad.Gauge gauge = pace.gauge(nanos.getAsLong(), elapsed / 1000.0);
    return new RunningLoad(
        id, table, List.of(file), null, startedAt, latest.label(), latest.detail(), gauge);
  }
}

package io.pgchute.bridge;

import io.pgchute.core.metrics.LoadCounters;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import java.nio.file.Path;
import java.util.UUID;

/** Counts each outcome before anyone hears of it. */
record CountingListener(BridgeListener next, LoadCounters counters) implements BridgeListener {
  @Override
  public void watching() {
    next.watching();
  }

  @Override
  public Progress.Listener started(UUID loadId, String file, String table) {
    return next.started(loadId, file, table);
  }

  @Override
  public void returned(UUID loadId) {
    next.returned(loadId);
  }

  @Override
  public void finished(LoadResult result, Path movedTo) {
    counters.add(result);
    next.finished(result, movedTo);
  }

  @Override
  public void notice(String line) {
    next.notice(line);
  }
}

package io.pgchute.core.pipeline;

import io.pgchute.core.result.Progress;
import io.pgchute.core.write.Report;
import java.util.function.LongSupplier;

/** Where one run's notes, times and progress go. */
record RunReport(
    Notes notes, Timings timings, Progress.Listener progress, long totalBytes, LongSupplier rows)
    implements Report {
  @Override
  public void note(String line) {
    notes.add(line);
  }

  @Override
  public void fallback(String line) {
    notes.addFallback(line);
  }

  @Override
  public void doing(String what) {
    progress.update(
        new Progress(Progress.Phase.COMMITTING, totalBytes, totalBytes, rows.getAsLong(), what));
  }

  @Override
  public void waiting(String what) {
    progress.update(Progress.waiting(what));
  }

  @Override
  public void spent(String stage, long startedNanos) {
    timings.add(stage, startedNanos);
  }

  @Override
  public void lanes(int count) {
    timings.lanes(count);
  }
}

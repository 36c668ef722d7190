package io.pgchute.core.pipeline;

import io.pgchute.core.progress.Tracker;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Step;
import io.pgchute.core.write.Report;
import java.util.function.LongSupplier;

/** Where one run's notes, times and progress go. */
record RunReport(
    Notes notes,
    Timings timings,
    Tracker progress,
    long totalBytes,
    LongSupplier rows,
    DuplicateCheck duplicates)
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
  public void step(Step step, String detail) {
    progress.step(step, detail);
  }

  @Override
  public void planBuilds(int count) {
    progress.planBuilds(count);
  }

  @Override
  public void building(String index) {
    progress.building(index);
  }

  @Override
  public void built(String index) {
    progress.built(index);
  }

  @Override
  public void waiting(String what) {
    progress.update(Progress.waiting(what));
  }

  @Override
  public void spent(String stage, long startedNanos) {
    timings.spent(stage, startedNanos);
  }

  @Override
  public void lanes(int count) {
    timings.lanes(count);
  }

  @Override
  public void deletedNothing() {
    duplicates.deletedNothing();
  }
}

package io.pgchute.core.write.swap;

import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Report;

/** For steps that overlap the writing, and must not show the load as having all its rows. */
record QuietReport(Report report) implements Report {
  static LoadTransaction of(LoadTransaction tx) {
    return new LoadTransaction(
        tx.connection(),
        tx.sessions(),
        tx.loadId(),
        tx.spec(),
        tx.files(),
        tx.permit(),
        tx.recorded(),
        tx.table(),
        tx.staging(),
        tx.isNew(),
        tx.inputBytes(),
        tx.rerun(),
        new QuietReport(tx.report()));
  }

  @Override
  public void note(String line) {
    report.note(line);
  }

  @Override
  public void fallback(String line) {
    report.fallback(line);
  }

  @Override
  public void doing(String what) {}

  @Override
  public void waiting(String what) {
    report.waiting(what);
  }

  @Override
  public void spent(String stage, long startedNanos) {
    report.spent(stage, startedNanos);
  }
}

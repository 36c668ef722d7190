package io.pgchute.core.batch;

import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.RecordScanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of a chunk's records as rows, before the server has answered for the doubtful ones.
 * Invariant 8, bounded memory: a doubt takes far more room than its field, so a draft holds only so
 * many.
 */
final class Draft {
  private static final int MAX_DOUBTS = 16_384;

  /**
   * A record that is bad, or has gaps.
   *
   * @param from where the record starts in the chunk's array, and {@code to} where it ends
   * @param start where its row starts in the draft, and {@code end} where it ends
   * @param gaps how many gaps the draft has up to its end
   */
  record Doubt(int row, int from, int to, int start, int end, int gaps, @Nullable RowFault fault) {}

  private final RowBuffer out;
  private final RowLines lines = new RowLines();
  private final DeferredValues deferred = new DeferredValues();
  private final List<Doubt> doubts = new ArrayList<>();
  private int rows;
  private int gaps;

  Draft(RowBuffer out) {
    this.out = out;
    out.truncate(0);
  }

  RowBuffer out() {
    return out;
  }

  DeferredValues deferred() {
    return deferred;
  }

  RowLines lines() {
    return lines;
  }

  List<Doubt> doubts() {
    return doubts;
  }

  /** Its records, the bad ones included. */
  int rows() {
    return rows;
  }

  /** Takes the record whose row was just written from {@code start} on. False if that fills it. */
  boolean add(RecordScanner record, int from, int start, @Nullable RowFault fault) {
    lines.add(rows++, record.line());
    if (fault == null && deferred.count() == gaps) {
      return true;
    }
    gaps = deferred.count();
    doubts.add(new Doubt(rows - 1, from, record.recordEnd(), start, out.size(), gaps, fault));
    return Math.max(gaps, doubts.size()) < MAX_DOUBTS;
  }
}

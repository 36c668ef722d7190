package io.pgchute.cli.output;

import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Progress.Phase;
import java.util.Locale;

/**
 * One load's latest progress, and the point in the same phase from which its rate is measured.
 *
 * @param since when that phase, or that reason for waiting, was first seen, in nanoseconds
 * @param bytesThen the bytes that had passed by then
 */
record Meter(Progress progress, long since, long bytesThen) {
  private static final int BAR_WIDTH = 16;

  static Meter start(Progress progress, long now) {
    return new Meter(progress, now, progress.bytes());
  }

  Meter next(Progress latest, long now) {
    boolean goesOn =
        latest.phase() == progress.phase()
            && latest.detail().equals(progress.detail())
            && latest.bytes() >= progress.bytes();
    return goesOn ? new Meter(latest, since, bytesThen) : start(latest, now);
  }

  boolean isWaiting() {
    return progress.phase() == Phase.WAITING;
  }

  String describe(long now, boolean withBar) {
    StringBuilder line = new StringBuilder(progress.phase().label());
    if (isWaiting() || progress.phase() == Phase.COMMITTING) {
      return progress.detail().isEmpty() ? line.toString() : line + ": " + progress.detail();
    }
    long total = progress.totalBytes();
    if (total > 0) {
      double done = Math.min(1, (double) progress.bytes() / total);
      int filled = (int) (done * BAR_WIDTH);
      line.append(withBar ? " [" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]" : "");
      line.append(String.format(Locale.ROOT, " %d%%", (int) (done * 100)));
    } else {
      line.append(' ').append(Units.bytes((double) progress.bytes()));
    }
    if (progress.bytes() > bytesThen && now > since) {
      double rate = (progress.bytes() - bytesThen) * 1e9 / (now - since);
      line.append(", ").append(Units.bytes(rate)).append("/s");
      if (total > progress.bytes()) {
        long left = (long) Math.ceil((total - progress.bytes()) / rate);
        line.append(", ETA ").append(Units.clock(left));
      }
    }
    return line.toString();
  }
}

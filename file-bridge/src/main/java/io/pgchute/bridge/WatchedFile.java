package io.pgchute.bridge;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file on its way to being ready. Quiet is counted from when the bridge last saw it change, never
 * from the file's own time, which a copy preserves and another machine's clock may have set.
 */
final class WatchedFile {
  private static final int NO_LINE_END_FACTOR = 10;
  private static final long MARKER_LOOK_MILLIS = 60_000;
  private static final long LEAST_PATIENCE_MILLIS = 2000;

  /** Why a file is not ready. */
  enum Reason {
    CHANGING("it is still being written"),
    LINE_END(
        "it is empty or its last line has no line end, so it must stay unchanged for ten quiet periods"),
    MARKER("its .done marker is not there"),
    WRITER("a program has it open for writing"),
    TROUBLE("it cannot be taken");

    private final String words;

    Reason(String words) {
      this.words = words;
    }
  }

  private final Place place;
  private final Path path;

  private final Notices notices;
  private final Backoff backoff = new Backoff();
  private long quiet;
  private BasicFileAttributes seen;
  private long changedAt = Clock.now();
  private long waitingSince = -1;
  private long due;
  private Reason reason = Reason.CHANGING;
  private @Nullable Boolean lacksLineEnd;

  WatchedFile(
      Place place, Path path, BasicFileAttributes seen, Duration quietPeriod, Notices notices) {
    this.place = place;
    this.path = path;
    this.seen = seen;
    this.quiet = quietPeriod.toMillis();
    this.notices = notices;
  }

  Place place() {
    return place;
  }

  Path path() {
    return path;
  }

  /** When it was last seen to change, on the {@link Clock}. */
  long changedAt() {
    return changedAt;
  }

  Stamp stamp() {
    return Stamp.of(seen);
  }

  /** When it is worth another look, on the {@link Clock}. */
  long due() {
    return due;
  }

  void observe(BasicFileAttributes now) {
    if (!Stamp.of(now).equals(stamp()) || !Objects.equals(now.fileKey(), seen.fileKey())) {
      seen = now;
      changedAt = Clock.now();
      lacksLineEnd = null;
    }
  }

  /** For a change of rules. The time for which it has been still goes on counting. */
  void judgeAnew(Duration quietPeriod) {
    quiet = quietPeriod.toMillis();
    due = 0;
  }

  /** Whether it has been still for long enough. If not, it waits. */
  boolean isQuiet() {
    long now = Clock.now();
    if (now < changedAt + quiet) {
      // Looking meanwhile dates the last write closely, so that the wait is not nearly doubled.
      long step = Math.max(20, Math.min(quiet / 10, 500));
      return waits(Reason.CHANGING, Math.min(changedAt + quiet, now + step));
    }
    if (lacksLineEnd == null) {
      lacksLineEnd = FileEnds.lacksLineEnd(path);
    }
    long end = changedAt + quiet * NO_LINE_END_FACTOR;
    return !lacksLineEnd || now >= end || waits(Reason.LINE_END, Math.min(end, now + quiet));
  }

  /** Whether its marker is there. If not, it waits. */
  boolean isMarked(boolean markerIsThere) {
    // Scans and events find a marker, so the only early look is the one that tells of the wait.
    long pause = waitingSince < 0 ? patience() + 1 : MARKER_LOOK_MILLIS;
    return markerIsThere || waits(Reason.MARKER, Clock.now() + pause);
  }

  /** Returns whether it was waiting for that. */
  boolean markerAppeared() {
    if (reason == Reason.MARKER) {
      due = 0;
    }
    return reason == Reason.MARKER;
  }

  void waitForWriter() {
    waits(Reason.WRITER, backoff.next());
  }

  /** Puts off the next look, and returns the cause as a sentence. */
  String waitAfter(IOException e) {
    String why = "It cannot be taken: " + Disk.explain(e) + ".";
    notices.once(place + ": " + why + " It stays, and holds back its table's later files.");
    reason = Reason.TROUBLE;
    due = backoff.next();
    return why;
  }

  /** Whether the wait has no end in sight, so that a single pass should go on without the file. */
  boolean isHopeless() {
    return switch (reason) {
      case MARKER, TROUBLE -> true;
      case WRITER -> Clock.now() > waitingSince + patience();
      case CHANGING, LINE_END -> waitingSince >= 0 && changedAt > waitingSince + patience();
    };
  }

  String why() {
    return reason.words;
  }

  private boolean waits(Reason why, long until) {
    if (waitingSince < 0) {
      waitingSince = Clock.now();
    }
    reason = why;
    due = until;
    // An upload in progress is not news until it has taken a while.
    boolean usual = why == Reason.CHANGING || why == Reason.MARKER;
    if (!usual || Clock.now() > waitingSince + patience()) {
      notices.once(place + ": Waiting, because " + why.words + ".");
    }
    return false;
  }

  private long patience() {
    return Math.max(3 * quiet, LEAST_PATIENCE_MILLIS);
  }
}

package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Removes what has been in {@code _done} for long enough, on a thread of its own. */
final class Pruner implements AutoCloseable {
  private static final long SHORTEST_PAUSE_MILLIS = 1000;
  private static final long LONGEST_PAUSE_MILLIS = 600_000;
  private static final int LARGEST_RESULT = 1 << 24;

  private final Disk disk;
  private final Archive archive;
  private final Notices notices;
  private @Nullable Duration keep;
  private @Nullable Thread thread;

  /** With no time to {@code keep} files for, it does nothing. */
  Pruner(Disk disk, Archive archive, @Nullable Duration keep, BridgeListener listener) {
    this.disk = disk;
    this.archive = archive;
    this.keep = keep;
    this.notices = new Notices(listener);
  }

  boolean isToStart() {
    return keep != null;
  }

  /** Starts one round, or rounds until it is closed. */
  void start(boolean once) {
    Duration period = Objects.requireNonNull(keep);
    keep = null;
    thread = new Thread(() -> run(period, once), "pgchute-bridge-prune");
    thread.start();
  }

  /** Whether a single round has ended in that time, or none was started. */
  boolean awaitEnd(long millis) throws InterruptedException {
    if (thread != null) {
      thread.join(millis);
    }
    return thread == null || !thread.isAlive();
  }

  private void run(Duration period, boolean once) {
    long pause =
        Math.max(SHORTEST_PAUSE_MILLIS, Math.min(period.toMillis() / 10, LONGEST_PAUSE_MILLIS));
    try {
      prune(disk.inbox().resolve(Names.DONE), 0, Instant.now().minus(period));
      while (!once) {
        Thread.sleep(pause);
        prune(disk.inbox().resolve(Names.DONE), 0, Instant.now().minus(period));
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  // A result is written when its file is filed, whereas the file's own time is its sender's.
  private void prune(Path entry, int depth, Instant before) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      BasicFileAttributes found = Disk.look(entry).orElse(null);
      if (found != null && depth < 2 && found.isDirectory()) {
        for (Path inner : Disk.list(entry)) {
          prune(inner, depth + 1, before);
        }
      } else if (found != null && depth == 2 && isOldResult(entry, found, before)) {
        remove(entry);
      }
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        String why = Disk.explain(e);
        notices.once(why, disk.inbox().relativize(entry) + ": It cannot be pruned: " + why + ".");
      }
    }
  }

  private static boolean isOldResult(Path entry, BasicFileAttributes found, Instant before) {
    return found.isRegularFile()
        && entry.getFileName().toString().endsWith(Names.RESULT)
        && found.lastModifiedTime().toInstant().isBefore(before);
  }

  private void remove(Path result) throws IOException {
    try (InputStream in = Files.newInputStream(result, LinkOption.NOFOLLOW_LINKS)) {
      archive.remove(result, loadWithRejects(new String(in.readNBytes(LARGEST_RESULT), UTF_8)));
    }
  }

  private static Optional<UUID> loadWithRejects(String json) {
    try {
      LoadResult result = LoadResult.fromJson(JsonObject.parse(json));
      return result.rows().rejected() == 0 ? Optional.empty() : Optional.of(result.loadId());
    } catch (RuntimeException damaged) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    if (thread != null) {
      Workers.stop(List.of(thread));
    }
  }
}

package io.pgchute.bridge;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One bridge per inbox. The system releases the lock when its process dies. */
final class InboxLock implements AutoCloseable {
  // Closing any channel to a file drops the whole process's lock on it, so a second bridge in this
  // JVM must be turned away before it opens one.
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;
  private final @Nullable Object identity;

  private InboxLock(Path file, FileChannel channel) throws IOException {
    this.file = file;
    this.channel = channel;
    this.identity = Disk.look(file).map(BasicFileAttributes::fileKey).orElse(null);
  }

  /** Empty while another bridge holds the lock. */
  static Optional<InboxLock> tryAcquire(Disk disk) throws IOException {
    Path work = disk.inbox().resolve(Names.WORK);
    disk.makeFolder(work);
    Path file = work.toRealPath().resolve("lock");
    if (!HELD_HERE.add(file)) {
      return Optional.empty();
    }
    InboxLock lock = null;
    try {
      lock = lock(file);
      return Optional.ofNullable(lock);
    } finally {
      if (lock == null) {
        HELD_HERE.remove(file);
      }
    }
  }

  private static @Nullable InboxLock lock(Path file) throws IOException {
    if (!Disk.look(file).map(BasicFileAttributes::isRegularFile).orElse(true)) {
      throw new IOException(Names.WORK + "/lock is not a regular file");
    }
    FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    InboxLock lock = null;
    try {
      lock = channel.tryLock() == null ? null : new InboxLock(file, channel);
      return lock;
    } finally {
      if (lock == null) {
        channel.close();
      }
    }
  }

  /** Fails once the lock's file has been removed, because another bridge could lock a new one. */
  void check() throws IOException {
    if (Disk.look(file).filter(now -> Objects.equals(now.fileKey(), identity)).isEmpty()) {
      throw new IOException(Names.WORK + "/lock was removed");
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD_HERE.remove(file);
    }
  }
}

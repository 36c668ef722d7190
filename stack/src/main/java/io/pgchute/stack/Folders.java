package io.pgchute.stack;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Care of the folders that the servers keep their state in. */
public final class Folders {
  // Closing any channel on a file drops the whole process's lock on it, so a second claim from
  // this process must be refused before it opens one.
  private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

  private Folders() {}

  /** Sole use of a folder, until closed or until the process ends. */
  record Claim(Path dir, FileChannel lock) implements AutoCloseable {
    @Override
    public void close() {
      try {
        lock.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        CLAIMED.remove(dir);
      }
    }
  }

  /** Deletes a folder with all that is in it, if it exists. Follows no link. */
  public static void delete(Path dir) {
    if (!Files.exists(dir, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> all = Files.walk(dir)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw StackException.because("Cannot delete " + dir, e);
    }
  }

  /** Creates the folder when it is missing and claims it for one server. */
  static Claim claim(Path folder, String server) {
    String inUse =
        "Another " + server + " is using " + folder + ". Stop it, or choose another data folder.";
    try {
      Path dir = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
      dir = dir.toRealPath();
      FileChannel lock = open(dir, inUse);
      Claim claim = new Claim(dir, lock);
      boolean held = false;
      try {
        held = lock.tryLock() != null;
      } finally {
        if (!held) {
          claim.close();
        }
      }
      if (!held) {
        throw new StackException(inUse);
      }
      return claim;
    } catch (IOException | OverlappingFileLockException e) {
      throw StackException.because("Cannot use " + folder + " for the " + server, e);
    }
  }

  private static FileChannel open(Path dir, String inUse) throws IOException {
    if (!CLAIMED.add(dir)) {
      throw new StackException(inUse);
    }
    try {
      return FileChannel.open(
          dir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException e) {
      CLAIMED.remove(dir);
      throw e;
    }
  }

  /** Replaces a small file in one step. Only its owner can read it. */
  static void writePrivately(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "draft", ".tmp");
    Files.writeString(draft, text);
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}

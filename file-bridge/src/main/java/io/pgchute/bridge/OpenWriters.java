package io.pgchute.bridge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Asks Linux's {@code /proc} who is writing. It cannot see other machines, other containers or,
 * unless run as root, other users; on other systems it finds nobody.
 */
final class OpenWriters {
  private static final Path PROC = Path.of("/proc");
  private static final String FLAGS = "flags:";
  private static final int WRITE_ONLY_OR_READ_WRITE = 3;

  private OpenWriters() {}

  /** Those of the files that some process has open for writing, found in one pass. */
  static Set<Path> among(Collection<Path> files) {
    Set<Path> open = new HashSet<>();
    if (files.isEmpty()) {
      return open;
    }
    Map<Path, Set<Path>> byName = new HashMap<>();
    for (Path file : files) {
      byName.computeIfAbsent(file.getFileName(), name -> new HashSet<>()).add(file);
    }
    for (Path process : visible(PROC)) {
      if (Character.isDigit(process.getFileName().toString().charAt(0))) {
        for (Path descriptor : visible(process.resolve("fd"))) {
          open.addAll(writtenThrough(process, descriptor, byName));
        }
      }
    }
    return open;
  }

  private static List<Path> writtenThrough(
      Path process, Path descriptor, Map<Path, Set<Path>> byName) {
    try {
      // Names come first: following every descriptor is slow, and hangs on a dead network share.
      // Whole paths would not do, because they differ between mounts of one folder.
      Path name = Files.readSymbolicLink(descriptor).getFileName();
      for (Path file : byName.getOrDefault(name, Set.of())) {
        if (Files.isSameFile(descriptor, file)) {
          Path info = process.resolve("fdinfo").resolve(descriptor.getFileName());
          return Files.readAllLines(info).stream().anyMatch(OpenWriters::allowsWriting)
              ? List.of(file)
              : List.of();
        }
      }
      return List.of();
    } catch (IOException closedMeanwhile) {
      return List.of();
    }
  }

  private static boolean allowsWriting(String line) {
    return line.startsWith(FLAGS)
        && (Long.parseLong(line.substring(FLAGS.length()).strip(), 8) & WRITE_ONLY_OR_READ_WRITE)
            != 0;
  }

  private static List<Path> visible(Path folder) {
    try {
      return Disk.list(folder);
    } catch (IOException goneOrForbidden) {
      return List.of();
    }
  }
}

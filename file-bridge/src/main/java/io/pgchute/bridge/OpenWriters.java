package io.pgchute.bridge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Asks Linux's {@code /proc} who is writing. It cannot see other machines, other containers or,
 * unless run as root, other users; on other systems it finds nobody. Reading every descriptor on
 * the machine can take as long as a small load, so one reading serves all whom it is new enough
 * for.
 */
final class OpenWriters {
  private static final Path PROC = Path.of("/proc");
  private static final String FLAGS = "flags:";
  private static final int WRITE_ONLY_OR_READ_WRITE = 3;

  /**
   * The open descriptors by their files' names. Following each is slow, and hangs on a dead network
   * share. Whole paths would not do, because they differ between mounts of one folder.
   *
   * @param begun on the {@link Clock}
   */
  private record Reading(long begun, Map<Path, List<Path>> byName) {}

  private volatile Reading last = new Reading(Long.MIN_VALUE, Map.of());

  /** Those of the files that some process has open for writing now. */
  static Set<Path> among(Collection<Path> files) {
    return new OpenWriters().among(files, Clock.now());
  }

  /** As {@link #among(Collection)}, but may miss a process that opened one after that time. */
  Set<Path> among(Collection<Path> files, long openedBy) {
    Reading reading = last;
    if (!files.isEmpty() && reading.begun() <= openedBy) {
      reading = read();
      last = reading;
    }
    Set<Path> open = new HashSet<>();
    for (Path file : files) {
      List<Path> descriptors = reading.byName().getOrDefault(file.getFileName(), List.of());
      if (descriptors.stream().anyMatch(descriptor -> writes(descriptor, file))) {
        open.add(file);
      }
    }
    return open;
  }

  private static Reading read() {
    Reading reading = new Reading(Clock.now(), new HashMap<>());
    for (Path process : visible(PROC)) {
      if (Character.isDigit(process.getFileName().toString().charAt(0))) {
        for (Path descriptor : visible(process.resolve("fd"))) {
          nameBehind(descriptor)
              .ifPresent(
                  name ->
                      reading
                          .byName()
                          .computeIfAbsent(name, key -> new ArrayList<>())
                          .add(descriptor));
        }
      }
    }
    return reading;
  }

  private static Optional<Path> nameBehind(Path descriptor) {
    try {
      return Optional.ofNullable(Files.readSymbolicLink(descriptor).getFileName());
    } catch (IOException closedMeanwhile) {
      return Optional.empty();
    }
  }

  private static boolean writes(Path descriptor, Path file) {
    Path info =
        PROC.resolve(descriptor.getName(1)).resolve("fdinfo").resolve(descriptor.getFileName());
    try {
      return Files.isSameFile(descriptor, file)
          && Files.readAllLines(info).stream().anyMatch(OpenWriters::allowsWriting);
    } catch (IOException closedMeanwhile) {
      return false;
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

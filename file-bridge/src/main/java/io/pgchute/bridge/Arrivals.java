package io.pgchute.bridge;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The unclaimed files, in one queue per table. A file that has gone is dropped when its turn comes,
 * so taking the next file never needs a scan.
 */
final class Arrivals {
  private final BridgeSettings settings;
  private final BridgeListener listener;
  private final Consumer<Path> watch;
  private final Path inbox;
  private final Map<String, TreeMap<Place, WatchedFile>> queues = new LinkedHashMap<>();
  private final Set<Path> reported = new HashSet<>();
  private final Set<Path> passedOverInThisScan = new HashSet<>();

  Arrivals(BridgeSettings settings, BridgeListener listener, Consumer<Path> watch) {
    this.settings = settings;
    this.listener = listener;
    this.watch = watch;
    this.inbox = settings.inbox();
  }

  void scan() {
    passedOverInThisScan.clear();
    scan("");
    reported.retainAll(passedOverInThisScan);
  }

  /** Takes note of one new name without a scan. */
  void created(Path entry) {
    Path parent = Objects.requireNonNullElse(entry.getParent(), inbox);
    String folder = parent.equals(inbox) ? "" : RawNames.of(parent);
    if (isRealFolder(folder)) {
      consider(folder, entry, isHeld(folder));
    }
  }

  /** The first file of each table. The table that has waited longest for a turn comes first. */
  List<WatchedFile> heads() {
    return queues.values().stream().map(queue -> queue.firstEntry().getValue()).toList();
  }

  /** Looks at the file again, and drops it unless it is still a file that may be taken. */
  boolean refresh(WatchedFile file) throws IOException {
    String folder = file.place().folder();
    Optional<BasicFileAttributes> now =
        isRealFolder(folder) && !isHeld(folder)
            ? Disk.look(file.path()).filter(BasicFileAttributes::isRegularFile)
            : Optional.empty();
    now.ifPresentOrElse(file::observe, () -> remove(file));
    return now.isPresent();
  }

  void remove(WatchedFile file) {
    String key = file.place().queueKey(settings.defaults());
    TreeMap<Place, WatchedFile> queue = queues.remove(key);
    if (queue != null) {
      queue.remove(file.place());
      if (!queue.isEmpty()) {
        queues.put(key, queue);
      }
    }
  }

  BridgeState state(@Nullable String problem, int claimed) {
    int count = queues.values().stream().mapToInt(TreeMap::size).sum();
    long oldest = heads().stream().mapToLong(WatchedFile::age).max().orElse(0);
    return new BridgeState(true, problem, count + claimed, Duration.ofMillis(oldest), List.of());
  }

  /** Forgets a table's files until the next scan. */
  void dropTable(String key) {
    queues.remove(key);
  }

  private void scan(String folder) {
    Path path = RawNames.resolve(inbox, folder);
    // Watching starts before listing, so that no file falls between the two.
    watch.accept(path);
    try {
      boolean held = isHeld(folder);
      for (Path entry : listWithoutGaps(path)) {
        consider(folder, entry, held);
      }
    } catch (IOException e) {
      passOver(path, "The folder cannot be read: " + Disk.explain(e) + ".");
    }
  }

  // A listing can miss one new file and show a later one, which would then overtake it. A second
  // listing has all that was dropped before the first one's last name.
  private static List<Path> listWithoutGaps(Path folder) throws IOException {
    Optional<Path> last =
        Disk.list(folder).stream()
            .filter(entry -> !Names.isIgnored(entry.getFileName().toString()))
            .max(Comparator.naturalOrder());
    return last.isEmpty()
        ? List.of()
        : Disk.list(folder).stream().filter(entry -> entry.compareTo(last.get()) <= 0).toList();
  }

  private void consider(String folder, Path entry, boolean held) {
    String name = RawNames.of(entry);
    if (Names.isIgnored(name)) {
      return;
    }
    if (name.equals(Names.RULES)) {
      passOver(entry, "This release cannot read folder rules, so the files beside it are held.");
      return;
    }
    if (name.endsWith(Names.RESULT)) {
      passOver(entry, "Left alone: it is the result of an earlier load.");
      return;
    }
    try {
      Disk.look(entry).ifPresent(found -> sort(new Place(folder, name), entry, found, held));
    } catch (IOException e) {
      passOver(entry, "Left alone: " + Disk.explain(e) + ".");
    }
  }

  private void sort(Place place, Path entry, BasicFileAttributes found, boolean held) {
    if (found.isSymbolicLink()) {
      passOver(entry, "Left alone: it is a symbolic link.");
    } else if (found.isDirectory() && place.folder().isEmpty()) {
      scan(place.name());
    } else if (found.isDirectory()) {
      passOver(entry, "Left alone: folders inside a table's folder are not watched.");
    } else if (!found.isRegularFile()) {
      passOver(entry, "Left alone: it is not a regular file.");
    } else if (place.name().endsWith(Names.MARKER)) {
      markerAppeared(place);
    } else if (!held) {
      queues
          .computeIfAbsent(place.queueKey(settings.defaults()), key -> new TreeMap<>())
          .computeIfAbsent(
              place,
              key ->
                  new WatchedFile(key, entry, found, settings.quietPeriod(), new Notices(listener)))
          .observe(found);
    }
  }

  private void markerAppeared(Place marker) {
    String name = marker.name().substring(0, marker.name().length() - Names.MARKER.length());
    Place place = new Place(marker.folder(), name);
    TreeMap<Place, WatchedFile> queue = queues.get(place.queueKey(settings.defaults()));
    WatchedFile file = queue == null ? null : queue.get(place);
    if (file != null) {
      file.markerAppeared();
    }
  }

  private boolean isRealFolder(String folder) {
    return folder.isEmpty()
        || Files.isDirectory(RawNames.resolve(inbox, folder), LinkOption.NOFOLLOW_LINKS);
  }

  // Loading without a folder's rules could misread its files.
  private boolean isHeld(String folder) {
    return Files.exists(
        RawNames.resolve(inbox, folder).resolve(Names.RULES), LinkOption.NOFOLLOW_LINKS);
  }

  private void passOver(Path entry, String why) {
    passedOverInThisScan.add(entry);
    if (reported.add(entry)) {
      Path shown = entry.equals(inbox) ? inbox : inbox.relativize(entry);
      listener.notice(Text.printable(shown + ": " + why));
    }
  }
}

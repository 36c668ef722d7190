package io.pgchute.bridge;

import io.pgchute.core.result.Text;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The unclaimed files, and what the rules make of each. A file is sorted when it arrives and when
 * rules change, and not at every scan.
 */
final class Backlog {
  private static final class Entry {
    final WatchedFile file;
    final Instant arrived;
    @Nullable Waiting queued;
    @Nullable String reported;
    long scan;

    Entry(WatchedFile file, Instant arrived) {
      this.file = file;
      this.arrived = arrived;
    }
  }

  private final BridgeSettings settings;
  private final BridgeListener listener;
  private final RuleBook rules;
  private final Holds holds;
  private final Queues queues;
  private final Map<Place, Entry> entries = new HashMap<>();
  private final Map<Place, Entry> unsorted = new TreeMap<>();
  // Those that are to be loaded, oldest first.
  private final NavigableSet<Entry> wanted =
      new TreeSet<>(
          Comparator.<Entry, Instant>comparing(entry -> entry.arrived)
              .thenComparing(entry -> entry.file.place()));
  private Sorter sorter;
  private long scan;

  Backlog(
      BridgeSettings settings,
      BridgeListener listener,
      RuleBook rules,
      Holds holds,
      Queues queues) {
    this.settings = settings;
    this.listener = listener;
    this.rules = rules;
    this.holds = holds;
    this.queues = queues;
    this.sorter = rules.sorter();
  }

  /** Takes note of a regular file, new or known. */
  void found(Place place, Path path, BasicFileAttributes attributes) {
    Entry entry = entries.get(place);
    if (entry == null) {
      WatchedFile file =
          new WatchedFile(place, path, attributes, settings.quietPeriod(), new Notices(listener));
      entry = new Entry(file, Disk.changeTime(path, attributes, LinkOption.NOFOLLOW_LINKS));
      entries.put(place, entry);
      unsorted.put(place, entry);
    }
    entry.file.observe(attributes);
    entry.scan = scan;
  }

  void markerFound(Place marked) {
    Entry entry = entries.get(marked);
    if (entry != null && entry.queued != null && entry.file.markerAppeared()) {
      queues.wake(entry.queued.table());
    }
  }

  /** Runs a scan, and forgets the files that it did not find. */
  void keepOnlyThoseFoundBy(Runnable search) {
    scan++;
    search.run();
    entries.values().stream()
        .filter(entry -> entry.scan != scan)
        .toList()
        .forEach(entry -> remove(entry.file.place()));
  }

  void remove(Place place) {
    Entry entry = entries.remove(place);
    if (entry != null) {
      unsorted.remove(place);
      withdraw(entry);
    }
  }

  /** Brings the queues up to date with the rules and the new files. */
  void update() {
    if (rules.update()) {
      sorter = rules.sorter();
      holds.sortAgain(sorter);
      unsorted.putAll(entries);
    }
    unsorted.values().forEach(this::sort);
    unsorted.clear();
  }

  Sorter sorter() {
    return sorter;
  }

  /** How many are to be loaded, the held ones included. */
  int size() {
    return wanted.size();
  }

  Optional<Instant> oldest() {
    return wanted.isEmpty() ? Optional.empty() : Optional.of(wanted.first().arrived);
  }

  private void sort(Entry entry) {
    withdraw(entry);
    Place place = entry.file.place();
    Place original = holds.original(place);
    Sorting sorting = sorter.sort(original);
    if (sorting instanceof Sorting.Unwanted unwanted) {
      if (rules.isSettled(place.folder()) && !unwanted.why().equals(entry.reported)) {
        entry.reported = unwanted.why();
        listener.notice(Text.printable(place + ": Left alone: " + unwanted.why()));
      }
      return;
    }
    wanted.add(entry);
    if (sorting instanceof Sorting.Terms terms) {
      entry.file.judgeAnew(terms.quietPeriod());
      entry.reported = null;
      entry.queued = new Waiting(entry.file, original, terms, entry.arrived);
      queues.add(entry.queued);
    }
  }

  private void withdraw(Entry entry) {
    wanted.remove(entry);
    if (entry.queued != null) {
      queues.remove(entry.queued);
      entry.queued = null;
    }
  }
}

package io.pgchute.bridge;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The failed files that hold back their tables, and when they cease to. */
final class Holds {
  /** A hold, and the queue keys of its table: as it was, and as the rules have it now. */
  private record Entry(Hold hold, Set<String> tables, String line) {}

  private final Disk disk;
  private final long settle;
  private final BridgeListener listener;
  private final Consumer<String> released;
  private final Map<Place, Entry> entries = new TreeMap<>();
  private final Map<Place, Place> movedBack = new HashMap<>();
  private final Map<String, TreeMap<Place, Hold>> byTable = new HashMap<>();
  private final Map<Place, Long> endsAt = new HashMap<>();
  private final Set<Place> waived = new HashSet<>();
  private long due = Clock.NEVER;
  private @Nullable List<String> lines;

  /** Calls {@code released} with the queue key of each table that loses a hold. */
  Holds(BridgeSettings settings, Disk disk, BridgeListener listener, Consumer<String> released) {
    this.disk = disk;
    this.settle = settings.settleMillis();
    this.listener = listener;
    this.released = released;
  }

  void add(Hold hold, Sorting now) {
    put(hold, now);
    listener.notice(hold.describe());
  }

  /** Follows what the archive has stored for a claim that has ended. */
  void filed(ClaimRecord claim, Sorter sorter) {
    Optional<Hold> hold = Hold.after(claim);
    if (hold.isPresent()) {
      add(hold.get(), sorter.sort(claim.place()));
    } else {
      end(claim.place());
    }
  }

  /** A mended rule may send the failed file to another table, whose files must then wait for it. */
  void sortAgain(Sorter sorter) {
    for (Entry entry : List.copyOf(entries.values())) {
      put(entry.hold(), sorter.sort(entry.hold().place()));
    }
    due = entries.isEmpty() ? Clock.NEVER : 0;
  }

  /** The hold that must end before the table's other files go. */
  Optional<Hold> on(String table) {
    return Optional.ofNullable(byTable.get(table)).map(holds -> holds.firstEntry().getValue());
  }

  /** The place that a dropped file stands for: its own, unless it is a failed one with a tag. */
  Place original(Place dropped) {
    return movedBack.getOrDefault(dropped, dropped);
  }

  /** When {@link #review} must be called at the latest, on the {@link Clock}. */
  long due() {
    return due;
  }

  /**
   * Ends the holds whose files were removed. An editor takes a file away for a moment, so it must
   * be missing twice, with a pause between.
   *
   * @param inFlux the places whose file is claimed, or whose rules are changing
   */
  void review(Predicate<Place> inFlux) {
    due = Clock.NEVER;
    for (Entry entry : List.copyOf(entries.values())) {
      Place place = entry.hold().place();
      try {
        if (inFlux.test(place) || (!waived.contains(place) && isThere(entry.hold()))) {
          endsAt.remove(place);
        } else if (waived.contains(place)
            || Clock.now() >= endsAt.computeIfAbsent(place, p -> Clock.now() + settle)) {
          Hold.erase(disk, place);
          end(place);
        }
      } catch (IOException cannotTell) {
        endsAt.remove(place);
      }
      due = Math.min(due, endsAt.getOrDefault(place, Clock.NEVER));
    }
  }

  List<String> lines() {
    if (lines == null) {
      lines = List.copyOf(entries.values().stream().map(Entry::line).toList());
    }
    return lines;
  }

  // In this order, a file that is moved back meanwhile is seen in one place or the other.
  private boolean isThere(Hold hold) throws IOException {
    Path inbox = disk.inbox();
    return Disk.exists(hold.copyIn(inbox))
        || Disk.isFile(hold.place().in(inbox))
        || Disk.isFile(hold.movedBack().in(inbox));
  }

  private void put(Hold hold, Sorting now) {
    remove(hold.place());
    Set<String> tables = new HashSet<>(Set.of(Place.queueKey(hold.table())));
    if (now instanceof Sorting.Terms terms) {
      tables.add(terms.queueKey());
      if (terms.onFailure() == OnFailure.CONTINUE) {
        waived.add(hold.place());
      }
    }
    entries.put(hold.place(), new Entry(hold, tables, hold.describe()));
    movedBack.put(hold.movedBack(), hold.place());
    tables.forEach(
        table -> byTable.computeIfAbsent(table, key -> new TreeMap<>()).put(hold.place(), hold));
    lines = null;
  }

  private void end(Place place) {
    Entry entry = remove(place);
    if (entry != null) {
      listener.notice(
          Text.printable(place + ": It no longer holds back " + entry.hold().table() + "."));
    }
  }

  private @Nullable Entry remove(Place place) {
    Entry entry = entries.remove(place);
    if (entry != null) {
      movedBack.remove(entry.hold().movedBack());
      endsAt.remove(place);
      waived.remove(place);
      for (String table : entry.tables()) {
        byTable.computeIfPresent(
            table, (key, holds) -> holds.remove(place) != null && holds.isEmpty() ? null : holds);
        released.accept(table);
      }
      lines = null;
    }
    return entry;
  }
}

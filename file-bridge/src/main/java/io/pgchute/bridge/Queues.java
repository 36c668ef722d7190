package io.pgchute.bridge;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The waiting files in one queue per table, and when each queue is worth a look. A queue that
 * cannot move has no turn until it is woken, so thousands of them cost nothing.
 */
final class Queues {
  /** Of turns that are due together, the one that was asked for first goes first. */
  record Turn(long due, long number, String table) {}

  private final Map<String, TreeMap<Place, Waiting>> queues = new HashMap<>();
  private final Map<String, Turn> turns = new HashMap<>();
  private final NavigableSet<Turn> schedule =
      new TreeSet<>(Comparator.comparingLong(Turn::due).thenComparingLong(Turn::number));
  private long numbers;

  void add(Waiting file) {
    queues.computeIfAbsent(file.table(), key -> new TreeMap<>()).put(file.place(), file);
    wake(file.table());
  }

  /** Its table goes to the back of the line. */
  void remove(Waiting file) {
    queues.computeIfPresent(
        file.table(),
        (key, queue) -> queue.remove(file.place()) != null && queue.isEmpty() ? null : queue);
    rest(file.table());
    wake(file.table());
  }

  Set<String> tables() {
    return queues.keySet();
  }

  /** The table's files in name order. */
  Map<Place, Waiting> of(String table) {
    TreeMap<Place, Waiting> queue = queues.get(table);
    return queue == null ? Map.of() : queue;
  }

  /** Gives the table a turn now, unless it has one already or has no files. */
  void wake(String table) {
    Turn turn = turns.get(table);
    long now = Clock.now();
    if (queues.containsKey(table) && (turn == null || turn.due() > now)) {
      putOff(table, now);
    }
  }

  void putOff(String table, long until) {
    rest(table);
    Turn turn = new Turn(until, numbers++, table);
    turns.put(table, turn);
    schedule.add(turn);
  }

  /** Takes the table's turn away. */
  void rest(String table) {
    Turn turn = turns.remove(table);
    if (turn != null) {
      schedule.remove(turn);
    }
  }

  /** The turn after this one, or the first of all, if it is due by that time. */
  @Nullable Turn next(@Nullable Turn previous, long time) {
    Turn turn = schedule.higher(previous == null ? new Turn(Long.MIN_VALUE, 0, "") : previous);
    return turn != null && turn.due() <= time ? turn : null;
  }

  /** When the first turn is, on the {@link Clock}. */
  long due() {
    return schedule.isEmpty() ? Clock.NEVER : schedule.first().due();
  }
}

package io.pgchute.topics.read;

import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.topics.message.BatchMessage;
import io.pgchute.topics.message.Place;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One attempt's batches in a {@link Handover}, and the decision whether a task should wait. */
final class Shelf {
  private final UUID loadId;
  private final UUID attempt;
  private final TreeMap<Place, BatchMessage> held = new TreeMap<>();

  /** The earliest goes first, or one task's batches would crowd out those that are needed next. */
  private final Queue<Place> waiting = new PriorityQueue<>();

  private long room;
  private @Nullable Place reached;
  private long movedAt = System.nanoTime();

  /** The reader is short of a batch. Its next step ends that. */
  private boolean starved;

  /** Another load has needed the tasks. The next would too, and each would wait for the backlog. */
  private boolean contended;

  Shelf(UUID loadId, UUID attempt, long capacity) {
    this.loadId = loadId;
    this.attempt = attempt;
    this.room = capacity;
  }

  static long weight(BatchMessage message) {
    return message.batch().weight();
  }

  UUID loadId() {
    return loadId;
  }

  UUID attempt() {
    return attempt;
  }

  /** Since the reader's last step, or else since the first batch came. */
  long idleNanos() {
    return System.nanoTime() - movedAt;
  }

  void join(BatchMessage batch) {
    waiting.add(placeOf(batch));
  }

  void leave(BatchMessage batch) {
    waiting.remove(placeOf(batch));
  }

  boolean isWorthWaiting(BatchMessage batch) {
    boolean hasItsTurn = weight(batch) <= room && placeOf(batch).equals(waiting.peek());
    return !hasItsTurn && !starved && !contended && isWanted(placeOf(batch));
  }

  void makeWayFor(UUID needy) {
    starved = true;
    contended |= !needy.equals(attempt);
  }

  boolean put(BatchMessage batch) {
    boolean taken = weight(batch) <= room && isWanted(placeOf(batch));
    if (taken) {
      held.put(placeOf(batch), batch);
      room -= weight(batch);
    }
    return taken;
  }

  Optional<BatchMessage> take(Place place) {
    movedAt = System.nanoTime();
    reached = place;
    starved = false;
    Optional<BatchMessage> found = Optional.ofNullable(held.remove(place));
    found.ifPresent(batch -> room += weight(batch));
    return found;
  }

  private boolean isWanted(Place place) {
    return (reached == null || place.compareTo(reached) > 0) && !held.containsKey(place);
  }

  private static Place placeOf(BatchMessage message) {
    ChunkStamp chunk = message.batch().chunk();
    return new Place(chunk.stream(), chunk.sequence());
  }
}

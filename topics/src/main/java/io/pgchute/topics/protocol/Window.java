package io.pgchute.topics.protocol;

import io.pgchute.topics.message.Assembler;
import io.pgchute.topics.message.Envelope;
import io.pgchute.topics.message.Message;
import io.pgchute.topics.message.Place;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one attempt that have been read from one partition and not yet taken. Repeats and
 * other attempts' messages are dropped, so nothing is taken twice and attempts never mix.
 */
public final class Window {
  /** What the partition has for a place. */
  public sealed interface Found {}

  /** The message, and the offset of its last record. */
  public record Here(Message message, long offset) implements Found {}

  /** A later place has come. Senders go in order, so this one is not worth waiting for. */
  public record Passed() implements Found {}

  /** Nothing yet. */
  public record NotYet() implements Found {}

  private final UUID attempt;
  private final Assembler assembler = new Assembler();
  private final TreeMap<Place, Here> held = new TreeMap<>();
  private @Nullable Place wanted;
  private long bytes;

  public Window(UUID attempt) {
    this.attempt = attempt;
  }

  public void add(Envelope envelope, ByteBuffer body, long offset) {
    Place place = envelope.place();
    boolean late = wanted != null && place.compareTo(wanted) < 0;
    if (envelope.attempt().equals(attempt) && !late && !held.containsKey(place)) {
      assembler
          .add(envelope, body)
          .ifPresent(
              message -> {
                held.put(place, new Here(message, offset));
                bytes += weight(message);
              });
    }
  }

  /** Takes the message for a place, and lets go of all before it. Places are asked for in order. */
  public Found take(Place place) {
    wanted = place;
    while (!held.isEmpty() && held.firstKey().compareTo(place) <= 0) {
      Map.Entry<Place, Here> first = held.pollFirstEntry();
      bytes -= weight(first.getValue().message());
      if (first.getKey().equals(place)) {
        return first.getValue();
      }
    }
    return held.isEmpty() ? new NotYet() : new Passed();
  }

  /** About how much memory it holds. */
  public long bytes() {
    return bytes;
  }

  private static long weight(Message message) {
    return message.size() + 256;
  }
}

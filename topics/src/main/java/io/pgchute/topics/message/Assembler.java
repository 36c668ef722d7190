package io.pgchute.topics.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Joins the parts of the messages in one partition. A message that lacks a part never appears. */
public final class Assembler {
  /** A sender that dies leaves a message unfinished, so only the latest few are kept. */
  private static final int MAX_UNFINISHED = 4;

  private record Key(UUID attempt, Place place, long send, int parts) {}

  private final Map<Key, List<ByteBuffer>> unfinished = new LinkedHashMap<>();

  /** Takes the next record, and returns the message that it completes. */
  public Optional<Message> add(Envelope envelope, ByteBuffer body) {
    if (envelope.parts() == 1) {
      return Optional.of(Message.of(envelope, List.of(body)));
    }
    Key key = new Key(envelope.attempt(), envelope.place(), envelope.send(), envelope.parts());
    if (envelope.part() == 0 && !unfinished.containsKey(key)) {
      if (unfinished.size() == MAX_UNFINISHED) {
        unfinished.remove(unfinished.keySet().iterator().next());
      }
      unfinished.put(key, new ArrayList<>());
    }
    List<ByteBuffer> parts = unfinished.get(key);
    if (parts == null || envelope.part() != parts.size()) {
      return Optional.empty();
    }
    parts.add(body);
    if (parts.size() < envelope.parts()) {
      return Optional.empty();
    }
    unfinished.remove(key);
    return Optional.of(Message.of(envelope, parts));
  }
}

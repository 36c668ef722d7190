package io.pgchute.bridge;

import io.pgchute.core.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a claim remembers of its rule and its arrival. Every part may be missing from a stored
 * claim.
 *
 * @param droppedAs the file's name in the inbox, if that is not the name that it stands for
 * @param archive its folder in {@code _done} and {@code _failed}, if not the one from its path
 * @param holds whether its failure holds back its table
 * @param arrived when it came into the inbox
 */
record Handling(
    @Nullable String droppedAs,
    @Nullable String archive,
    boolean holds,
    @Nullable Instant arrived) {
  static Handling of(Waiting file) {
    String droppedAs = file.place().equals(file.original()) ? null : file.place().name();
    return new Handling(
        droppedAs, file.terms().archive(), file.terms().holdsOnFailure(), file.arrived());
  }

  static Handling fromJson(JsonObject json) {
    return new Handling(
        json.has("droppedAs") ? Names.stored(json.string("droppedAs")) : null,
        json.has("archive") ? Names.stored(json.string("archive")) : null,
        json.has("holds") && json.bool("holds"),
        json.has("arrived") ? Instant.parse(json.string("arrived")) : null);
  }

  JsonObject addedTo(JsonObject json) {
    if (droppedAs != null) {
      json.put("droppedAs", RawNames.escaped(droppedAs));
    }
    if (archive != null) {
      json.put("archive", RawNames.escaped(archive));
    }
    if (holds) {
      json.put("holds", true);
    }
    return arrived == null ? json : json.put("arrived", arrived.toString());
  }
}

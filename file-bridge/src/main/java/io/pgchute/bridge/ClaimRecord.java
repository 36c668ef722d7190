package io.pgchute.bridge;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.spec.LoadSpec;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a claim must remember through a crash. Every later release must read its stored form.
 *
 * @param stamp the only version of the file that can commit under this id; null while none can
 * @param destination set just before the file leaves the claim
 */
record ClaimRecord(
    long sequence,
    UUID loadId,
    LoadSpec spec,
    Place place,
    @Nullable Stamp stamp,
    @Nullable Destination destination,
    Handling handling) {

  private static final int VERSION = 1;

  /** A name in the table's folder of {@code _done} or {@code _failed}. */
  record Destination(boolean done, String name) {}

  ClaimRecord withLoad(UUID id, @Nullable Stamp version) {
    return new ClaimRecord(sequence, id, spec, place, version, null, handling);
  }

  ClaimRecord withDestination(Destination chosen) {
    return new ClaimRecord(sequence, loadId, spec, place, stamp, chosen, handling);
  }

  /** Where the file was taken from. */
  Place origin() {
    return new Place(
        place.folder(), Objects.requireNonNullElse(handling.droppedAs(), place.name()));
  }

  /** Its folder in {@code _done} and {@code _failed}. */
  String archive() {
    return Objects.requireNonNullElse(handling.archive(), place.tableFolder());
  }

  JsonObject toJson() {
    JsonObject to =
        destination == null
            ? null
            : new JsonObject()
                .put("done", destination.done())
                .put("name", RawNames.escaped(destination.name()));
    JsonObject json =
        new JsonObject()
            .put("version", VERSION)
            .put("sequence", sequence)
            .put("loadId", loadId.toString())
            .put("spec", spec.toJson())
            .put("folder", RawNames.escaped(place.folder()))
            .put("name", RawNames.escaped(place.name()))
            .put("stamp", stamp == null ? null : stamp.toJson())
            .put("destination", to);
    return handling.addedTo(json);
  }

  /** Throws a {@link RuntimeException} for a damaged record, or one from a later release. */
  static ClaimRecord fromJson(JsonObject json) {
    if (json.integer("version") != VERSION) {
      throw new IllegalArgumentException("it was written by a later release");
    }

    JsonObject to = json.has("destination") ? json.object("destination") : null;
    return new ClaimRecord(
        json.integer("sequence"),
        UUID.fromString(json.string("loadId")),
        LoadSpec.fromJson(json.object("spec")),
        Place.fromJson(json),
        json.has("stamp") ? Stamp.fromJson(json.object("stamp")) : null,
        to == null ? null : new Destination(to.bool("done"), Names.stored(to.string("name"))),
        Handling.fromJson(json));
  }
}

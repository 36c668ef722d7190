package io.pgchute.bridge;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.spec.LoadSpec;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a claim must remember through a crash.
 *
 * @param tries each version of the file that the route may have committed under this id
 * @param destination set just before the file leaves the claim
 */
record ClaimRecord(
    long sequence,
    UUID loadId,
    LoadSpec spec,
    Place place,
    List<Stamp> tries,
    @Nullable Destination destination) {

  private static final int VERSION = 1;

  /** A name in the table's folder of {@code _done} or {@code _failed}. */
  record Destination(boolean done, String name) {}

  ClaimRecord withTries(List<Stamp> stamps) {
    return new ClaimRecord(sequence, loadId, spec, place, List.copyOf(stamps), destination);
  }

  ClaimRecord withDestination(Destination chosen) {
    return new ClaimRecord(sequence, loadId, spec, place, tries, chosen);
  }

  JsonObject toJson() {
    JsonObject json =
        new JsonObject()
            .put("version", VERSION)
            .put("sequence", sequence)
            .put("loadId", loadId.toString())
            .put("spec", spec.toJson())
            .put("folder", place.folder())
            .put("name", place.name())
            .put("tries", tries.stream().map(Stamp::toJson).toList());
    return destination == null
        ? json
        : json.put(
            "destination",
            new JsonObject().put("done", destination.done()).put("name", destination.name()));
  }

  /** Throws a {@link RuntimeException} for a damaged record, or one from a later release. */
  static ClaimRecord fromJson(JsonObject json) {
    if (json.integer("version") != VERSION) {
      throw new IllegalArgumentException("it was written by a later release");
    }
    String folder = json.string("folder");
    JsonObject to = json.has("destination") ? json.object("destination") : null;
    return new ClaimRecord(
        json.integer("sequence"),
        UUID.fromString(json.string("loadId")),
        LoadSpec.fromJson(json.object("spec")),
        new Place(folder.isEmpty() ? "" : Names.plain(folder), Names.plain(json.string("name"))),
        json.objects("tries").stream().map(Stamp::fromJson).toList(),
        to == null ? null : new Destination(to.bool("done"), Names.plain(to.string("name"))));
  }
}

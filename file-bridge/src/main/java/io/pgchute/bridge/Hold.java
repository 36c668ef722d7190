package io.pgchute.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A failed file that holds back its table. Every later release must read its stored form, of which
 * {@code _work} has one for each place, so that a second failure replaces the first in one step.
 *
 * @param place where the file was dropped
 * @param table as its load named it
 * @param archive its folder in {@code _failed}
 * @param copy its name there
 */
record Hold(Place place, String table, UUID loadId, String archive, String copy) {
  private static final int VERSION = 1;
  private static final Pattern STORED = Pattern.compile("hold-[0-9a-f-]{36}\\.json");

  /** The hold that a claim leaves once its file has moved out. */
  static Optional<Hold> after(ClaimRecord claim) {
    ClaimRecord.Destination to = Objects.requireNonNull(claim.destination());
    String table = claim.place().table(claim.spec());
    return to.done() || !claim.handling().holds()
        ? Optional.empty()
        : Optional.of(new Hold(claim.place(), table, claim.loadId(), claim.archive(), to.name()));
  }

  /** Stores that hold, or else ends any earlier one of the same place. It can be repeated. */
  static void store(Disk disk, ClaimRecord claim) throws IOException {
    Optional<Hold> hold = after(claim);
    if (hold.isPresent()) {
      disk.write(file(disk, claim.place()), hold.get().toJson().toString());
    } else {
      erase(disk, claim.place());
    }
  }

  static void erase(Disk disk, Place place) throws IOException {
    disk.deleteForGood(file(disk, place));
  }

  static boolean isStoredIn(Path file) {
    return STORED.matcher(file.getFileName().toString()).matches();
  }

  private static Path file(Disk disk, Place place) {
    String path = RawNames.escaped(place.folder()) + "/" + RawNames.escaped(place.name());
    UUID id = UUID.nameUUIDFromBytes(path.getBytes(UTF_8));
    return disk.inbox().resolve(Names.WORK).resolve("hold-" + id + ".json");
  }

  /** Where the copy lands if it is moved back under the name that it has in {@code _failed}. */
  Place movedBack() {
    return new Place(place.folder(), copy);
  }

  Path copyIn(Path inbox) {
    return new Place(archive, copy).in(inbox.resolve(Names.FAILED));
  }

  String describe() {
    return Text.printable(
        (Names.FAILED + "/" + new Place(archive, copy) + " holds back the files of " + table)
            + (". Drop it again as " + place + ", or remove it from " + Names.FAILED + "."));
  }

  JsonObject toJson() {
    return new JsonObject()
        .put("version", VERSION)
        .put("folder", RawNames.escaped(place.folder()))
        .put("name", RawNames.escaped(place.name()))
        .put("table", table)
        .put("loadId", loadId.toString())
        .put("archive", RawNames.escaped(archive))
        .put("copy", RawNames.escaped(copy));
  }

  /** Throws a {@link RuntimeException} for a damaged record, or one from a later release. */
  static Hold fromJson(JsonObject json) {
    if (json.integer("version") != VERSION) {
      throw new IllegalArgumentException("it was written by a later release");
    }
    return new Hold(
        Place.fromJson(json),
        json.string("table"),
        UUID.fromString(json.string("loadId")),
        Names.stored(json.string("archive")),
        Names.stored(json.string("copy")));
  }
}

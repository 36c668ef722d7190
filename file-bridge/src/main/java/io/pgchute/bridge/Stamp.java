package io.pgchute.bridge;

import io.pgchute.core.json.JsonObject;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/** One version of a file, as far as can be told without reading it. A rename leaves it alone. */
record Stamp(long size, Instant modified) {
  static Stamp of(BasicFileAttributes file) {
    return new Stamp(file.size(), file.lastModifiedTime().toInstant());
  }

  static Stamp fromJson(JsonObject json) {
    return new Stamp(json.integer("size"), Instant.parse(json.string("modified")));
  }

  JsonObject toJson() {
    return new JsonObject().put("size", size).put("modified", modified.toString());
  }
}

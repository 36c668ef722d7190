package io.pgchute.cli.output;

import io.pgchute.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where some of a load's rejects were written.
 *
 * @param reload the command that loads them once corrected, if the load's options are known
 */
public record RejectPlace(String file, String reasons, @Nullable String reload) {
  /** A result's JSON, with the places if there are any. */
  public static JsonObject addTo(JsonObject result, List<RejectPlace> places) {
    return places.isEmpty()
        ? result
        : result.put("rejects", places.stream().map(RejectPlace::toJson).toList());
  }

  public List<String> lines() {
    String where = "The rejected records are in " + file + ", and the reasons in " + reasons + ".";
    return reload == null ? List.of(where) : List.of(where, "Once they are corrected: " + reload);
  }

  private JsonObject toJson() {
    return new JsonObject().put("file", file).put("reasons", reasons).put("reload", reload);
  }
}

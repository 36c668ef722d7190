package io.pgchute.core.seal;

import io.pgchute.core.input.Content;
import io.pgchute.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the reader found in one input.
 *
 * @param content null when the input could not be read to its end
 * @param firstLine the line of its first record, or 0 when it has none
 * @param notes what was sniffed, if it has no chunk to carry that, and what was found at its end
 */
public record StreamSummary(
    String name, Tally tally, @Nullable Content content, long firstLine, List<String> notes) {

  public JsonObject toJson() {
    JsonObject json =
        new JsonObject()
            .put("name", name)
            .put("chunks", tally.chunks())
            .put("records", tally.records())
            .put("chunkBytes", tally.bytes())
            .put("digest", Long.toHexString(tally.digest()))
            .put("size", content == null ? null : content.size())
            .put("sha256", content == null ? null : content.sha256())
            .put("firstLine", firstLine)
            .put("notes", notes);
    return content == null || content.copy() == 0 ? json : json.put("copy", content.copy());
  }

  public static StreamSummary fromJson(JsonObject json) {
    int copy = json.has("copy") ? json.smallInteger("copy") : 0;
    return new StreamSummary(
        json.string("name"),
        new Tally(
            json.integer("chunks"),
            json.integer("records"),
            json.integer("chunkBytes"),
            Long.parseUnsignedLong(json.string("digest"), 16)),
        json.has("sha256") ? new Content(json.integer("size"), json.string("sha256"), copy) : null,
        json.integer("firstLine"),
        json.strings("notes"));
  }
}

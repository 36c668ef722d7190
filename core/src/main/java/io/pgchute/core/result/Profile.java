package io.pgchute.core.result;

import io.pgchute.core.json.JsonObject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where a load's time went.
 *
 * @param seconds time per stage, in the order of the flow; stages overlap, so there is no total
 * @param bottleneck the stage that the others waited for, or empty when nothing ran
 * @param chunksByParser how many chunks each parser turned into batches
 */
public record Profile(
    Map<String, Double> seconds, String bottleneck, Map<String, Long> chunksByParser) {
  public static final Profile NONE = new Profile(Map.of(), "", Map.of());

  public Profile {
    seconds = Collections.unmodifiableMap(new LinkedHashMap<>(seconds));
    chunksByParser = Collections.unmodifiableMap(new LinkedHashMap<>(chunksByParser));
  }

  public JsonObject toJson() {
    JsonObject stages = new JsonObject();
    seconds.forEach((stage, time) -> stages.put(stage, Math.round(time * 1000) / 1000.0));
    JsonObject parsers = new JsonObject();
    chunksByParser.forEach(parsers::put);
    return new JsonObject()
        .put("seconds", stages)
        .put("bottleneck", bottleneck)
        .put("chunksByParser", parsers);
  }

  public static Profile fromJson(JsonObject json) {
    JsonObject stages = json.object("seconds");
    Map<String, Double> seconds = new LinkedHashMap<>();
    stages.names().forEach(stage -> seconds.put(stage, stages.number(stage)));
    JsonObject parsers = json.object("chunksByParser");
    Map<String, Long> chunks = new LinkedHashMap<>();
    parsers.names().forEach(parser -> chunks.put(parser, parsers.integer(parser)));
    return new Profile(seconds, json.string("bottleneck"), chunks);
  }
}

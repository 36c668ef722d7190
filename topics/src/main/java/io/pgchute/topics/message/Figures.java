package io.pgchute.topics.message;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a progress message shares with the load's row of {@code pgchute.progress}, beyond its
 * counts.
 *
 * @param at when it was sent, by the coordinator's clock
 */
public record Figures(
    Instant at,
    String table,
    @Nullable Double rowsPerSecond,
    @Nullable Double bytesPerSecond,
    @Nullable Double percent,
    @Nullable Double etaSeconds,
    @Nullable Integer pid,
    List<Integer> blockedBy) {

  public static Figures of(RunningLoad load, Instant at) {
    RunningLoad.Gauge gauge = load.gauge();
    return new Figures(
        at,
        load.table(),
        gauge.rowsPerSecond(),
        gauge.bytesPerSecond(),
        gauge.percent(),
        gauge.etaSeconds(),
        load.pid(),
        load.blockedBy());
  }

  void addTo(JsonObject json) {
    json.put("at", at.toEpochMilli())
        .put("table", table)
        .put("rowsPerSecond", rowsPerSecond)
        .put("bytesPerSecond", bytesPerSecond)
        .put("percent", percent)
        .put("etaSeconds", etaSeconds)
        .put("pid", pid)
        .put("blockedBy", blockedBy);
  }

  static Figures fromJson(JsonObject json) {
    return new Figures(
        Instant.ofEpochMilli(json.integer("at")),
        json.string("table"),
        optional(json, "rowsPerSecond"),
        optional(json, "bytesPerSecond"),
        optional(json, "percent"),
        optional(json, "etaSeconds"),
        json.has("pid") ? json.smallInteger("pid") : null,
        json.integers("blockedBy").stream().map(Math::toIntExact).toList());
  }

  private static @Nullable Double optional(JsonObject json, String name) {
    return json.has(name) ? json.number(name) : null;
  }
}

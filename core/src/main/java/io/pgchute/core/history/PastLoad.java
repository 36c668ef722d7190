package io.pgchute.core.history;

import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A load with an outcome.
 *
 * @param mode the write mode, as text since a later release may have more
 * @param connector the sink connector that ran it, or null on the direct route
 * @param replays the load that this one repeats
 */
public record PastLoad(
    LoadResult result,
    String mode,
    Instant startedAt,
    Instant finishedAt,
    @Nullable String connector,
    @Nullable UUID replays) {

  /** The order of a history. Ids compare as PostgreSQL compares them. */
  public static final Comparator<PastLoad> BY_START =
      Comparator.comparing(PastLoad::startedAt)
          .thenComparing(load -> load.result().loadId().toString())
          .thenComparing(load -> Objects.requireNonNullElse(load.connector(), ""));

  /** Its end follows from its start and its seconds, so that every source gives the same. */
  public static PastLoad of(
      LoadResult result,
      String mode,
      Instant startedAt,
      @Nullable String connector,
      @Nullable UUID replays) {
    LoadResult recorded = Phases.asRecorded(result);
    Instant end = startedAt.plusMillis(Math.round(recorded.seconds() * 1000));
    return new PastLoad(recorded, mode, startedAt, end, connector, replays);
  }

  /** The same load, with its outcome as another source tells it. */
  public PastLoad with(LoadResult told) {
    return new PastLoad(told, mode, startedAt, finishedAt, connector, replays);
  }

  /** Seconds per phase, in order. Unlike a profile's stages they do not overlap. */
  public Map<String, Double> phases() {
    return Phases.of(result);
  }

  public JsonObject toJson(boolean withProfile) {
    JsonObject times = new JsonObject();
    phases().forEach(times::put);
    return result
        .toJson(withProfile)
        .put("mode", mode)
        .put("startedAt", startedAt.toString())
        .put("finishedAt", finishedAt.toString())
        .put("connector", connector)
        .put("replays", replays == null ? null : replays.toString())
        .put("phases", times);
  }
}

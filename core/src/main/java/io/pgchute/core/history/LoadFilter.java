package io.pgchute.core.history;

import io.pgchute.core.result.LoadState;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which loads are meant. A part that is null or empty admits all.
 *
 * @param table a table's name, with or without its schema, or a glob
 * @param file a file's name without its folder, or a glob
 * @param since the earliest start
 * @param until the first start that is too late
 * @param limit how many of the latest to take
 */
public record LoadFilter(
    @Nullable String table,
    @Nullable String file,
    @Nullable Instant since,
    @Nullable Instant until,
    Set<LoadState> states,
    int limit) {

  public LoadFilter {
    states = Set.copyOf(states);
  }

  public static LoadFilter latest(int limit) {
    return new LoadFilter(null, null, null, null, Set.of(), limit);
  }
}

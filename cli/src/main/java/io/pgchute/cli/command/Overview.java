package io.pgchute.cli.command;

import io.pgchute.cli.output.LoadTable;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What {@code status} tells without an id.
 *
 * @param more whether the limit left out earlier loads
 */
record Overview(
    List<PastLoad> loads, boolean more, List<RunningLoad> running, List<Leftover> leftovers) {

  static Overview of(Route route, LoadFilter filter) {
    // Asked first, so that a load that ends between the two questions is not missed by both.
    List<RunningLoad> running =
        filter.admits(LoadState.PENDING) ? StatusWatch.visible(route) : List.<RunningLoad>of();
    int limit = filter.limit();
    List<PastLoad> past =
        route.history(limit == LoadFilter.NO_LIMIT ? filter : filter.withLimit(limit + 1));
    Predicate<RunningLoad> ended =
        load ->
            past.stream()
                .anyMatch(
                    one ->
                        one.result().loadId().equals(load.loadId())
                            && (load.connector() == null
                                || load.connector().equals(one.connector())));
    return new Overview(
        filter.pick(past),
        past.size() > limit,
        running.stream().filter(filter.running()).filter(ended.negate()).toList(),
        route.leftovers());
  }

  JsonObject toJson(boolean withProfile) {
    return new JsonObject()
        .put("leftovers", leftovers.stream().map(Leftover::toJson).toList())
        .put("loads", loads.stream().map(load -> load.toJson(withProfile)).toList())
        .put("more", more)
        .put("running", running.stream().map(RunningLoad::toJson).toList());
  }

  List<String> lines(boolean withProfile) {
    LoadTable table = LoadTable.local();
    List<String> lines = new ArrayList<>(table.past(loads, withProfile));
    if (more) {
      lines.add("Earlier loads are left out. Add --limit N or --limit all.");
    }
    if (!running.isEmpty()) {
      lines.addAll(lines.isEmpty() ? List.of("Running:") : List.of("", "Running:"));
      lines.addAll(table.running(running));
    }
    if (lines.isEmpty()) {
      lines.add("No loads.");
    }
    leftovers.forEach(one -> lines.add(one.describe()));
    return lines;
  }
}

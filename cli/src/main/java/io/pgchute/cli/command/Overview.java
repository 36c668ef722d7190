package io.pgchute.cli.command;

import io.pgchute.cli.output.LoadTable;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Text;
import io.pgchute.core.route.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status} tells without an id.
 *
 * @param more whether the limit left out earlier loads
 * @param error why the history could not be read
 */
record Overview(
    List<PastLoad> loads,
    boolean more,
    List<RunningLoad> running,
    List<Leftover> leftovers,
    @Nullable Problem error) {

  /** Any role may ask for the leftovers, so it gets them even if it is refused the history. */
  static Overview orLeftovers(Route route, LoadFilter filter) {
    try {
      return of(route, filter);
    } catch (LoadException e) {
      if (e.code() != ErrorCode.NOT_ALLOWED) {
        throw e;
      }
      return new Overview(
          List.of(), false, StatusWatch.visible(route), route.leftovers(), e.problem());
    }
  }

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
        route.leftovers(),
        null);
  }

  JsonObject toJson(boolean withProfile) {
    JsonObject json =
        new JsonObject()
            .put("leftovers", leftovers.stream().map(Leftover::toJson).toList())
            .put("loads", loads.stream().map(load -> load.toJson(withProfile)).toList())
            .put("more", more)
            .put("running", running.stream().map(RunningLoad::toJson).toList());
    return error == null ? json : json.put("error", error.toJson());
  }

  List<String> lines(boolean withProfile) {
    LoadTable table = LoadTable.local();
    List<String> lines = new ArrayList<>(table.past(loads, withProfile));
    if (error != null) {
      lines.add(Text.printable(error.describe()));
    }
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

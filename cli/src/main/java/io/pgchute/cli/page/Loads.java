package io.pgchute.cli.page;

import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The route's loads and the bridge's own, each once.
 *
 * @param running the earliest first
 * @param recent the latest first
 */
record Loads(List<RunningLoad> running, List<Ended> recent) {

  /** A load with an outcome, and where its file is if this process moved it. */
  record Ended(PastLoad load, @Nullable Path movedTo) {
    JsonObject toJson() {
      return load.toJson(false).put("movedTo", movedTo == null ? null : movedTo.toString());
    }
  }

  /** Several connectors may each run one load, and only the route tells them apart. */
  private record Run(UUID loadId, @Nullable String connector) {}

  static Loads merge(Surveyor.Survey survey, boolean current, Witness witness) {
    // In this order, so that a load that ends meanwhile is not missed by both.
    List<RunningLoad> own = witness.running();
    List<Witness.Filed> filed = witness.filed();
    Set<UUID> over = new HashSet<>();
    filed.forEach(file -> over.add(file.load().result().loadId()));
    Set<Run> ended = new HashSet<>();
    survey.history().forEach(past -> ended.add(new Run(past.result().loadId(), past.connector())));

    List<RunningLoad> running = new ArrayList<>(survey.running());
    running.removeIf(load -> ended.contains(new Run(load.loadId(), load.connector())));
    running.removeIf(load -> !current && witness.hasStarted(load.loadId()));
    for (RunningLoad load : own) {
      // The route's row names the connector and the schema, but only the bridge sees publishing.
      if (load.phase().equals(Progress.Phase.PUBLISHING.label())) {
        running.removeIf(other -> other.loadId().equals(load.loadId()));
      }
      if (running.stream().noneMatch(other -> other.loadId().equals(load.loadId()))) {
        running.add(load);
      }
    }
    running.removeIf(load -> over.contains(load.loadId()));
    running.sort(Comparator.comparing(RunningLoad::startedAt));
    return new Loads(running, recent(survey.history(), filed));
  }

  private static List<Ended> recent(List<PastLoad> history, List<Witness.Filed> filed) {
    Map<UUID, Witness.Filed> own = new LinkedHashMap<>();
    filed.forEach(file -> own.put(file.load().result().loadId(), file));
    List<Ended> all = new ArrayList<>();
    for (PastLoad past : history) {
      Witness.Filed file = own.get(past.result().loadId());
      all.add(file == null ? new Ended(past, null) : joined(past, file));
    }
    history.forEach(past -> own.remove(past.result().loadId()));
    own.values().forEach(file -> all.add(new Ended(file.load(), file.movedTo())));
    return all.stream()
        .sorted(Comparator.comparing((Ended ended) -> ended.load().finishedAt()).reversed())
        .limit(Surveyor.RECENT)
        .toList();
  }

  /** The ledger has no word of a file that changed after its load had committed. */
  private static Ended joined(PastLoad past, Witness.Filed file) {
    LoadResult own = file.load().result();
    boolean knowsMore = own.state() == past.result().state() && own.error() != null;
    return new Ended(
        knowsMore && past.result().error() == null ? past.with(own) : past, file.movedTo());
  }
}

package io.pgchute.topics.client;

import io.pgchute.core.history.PastLoad;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.message.Status;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The trails of the latest loads, so many with an outcome and so many without. */
final class Trails {
  private final int capacity;
  private final Map<UUID, Trail> trails = new HashMap<>();
  private @Nullable Instant horizon;
  private int sinceTrim;

  Trails(int capacity) {
    this.capacity = capacity;
  }

  /** The latest start of a load that was forgotten. All that started later are here. */
  Optional<Instant> horizon() {
    return Optional.ofNullable(horizon);
  }

  boolean isBeforeHorizon(UUID loadId) {
    Trail trail = trails.get(loadId);
    return horizon != null && (trail == null || !trail.startedAt().isAfter(horizon));
  }

  /** Whether the load's seal or cancel has been read, and is not forgotten. */
  boolean knows(UUID loadId) {
    Trail trail = trails.get(loadId);
    return trail != null && !trail.isBegun();
  }

  void accept(Control message) {
    Trail trail = trails.computeIfAbsent(message.loadId(), id -> new Trail(message));
    trail.accept(message);
    if (trail.isVoid()) {
      trails.remove(message.loadId());
    }
    sinceTrim++;
  }

  void accept(UUID loadId, Status status) {
    if (horizon != null && !knows(loadId)) {
      // A publisher has started over, and got the outcome of a load from before the horizon.
      trails.remove(loadId);
    }
    Trail trail = trails.get(loadId);
    if (trail != null) {
      trail.accept(status);
    }
  }

  /**
   * Forgets the oldest, a batch at a time.
   *
   * @param caughtUp whether all outcomes have been read, so that a load without one has none
   */
  void trim(boolean caughtUp) {
    if (sinceTrim > capacity / 2) {
      sinceTrim = 0;
      forgetOldest(Trail::isDecided);
      if (caughtUp) {
        forgetOldest(trail -> !trail.isDecided());
      }
    }
  }

  /** Those that started after the horizon. */
  Stream<PastLoad> past() {
    Instant from = horizon().orElse(Instant.MIN);
    return trails.values().stream().filter(t -> t.startedAt().isAfter(from)).flatMap(Trail::past);
  }

  List<Undecided> undecided(List<String> connectors) {
    return trails.values().stream()
        .flatMap(trail -> trail.undecided(connectors))
        .sorted(
            Comparator.<Undecided, Instant>comparing(load -> load.request().startedAt())
                .thenComparing(Undecided::loadId))
        .toList();
  }

  private void forgetOldest(Predicate<Trail> kind) {
    List<Trail> forgotten =
        trails.values().stream()
            .filter(kind)
            .sorted(Comparator.comparing(Trail::startedAt).reversed())
            .skip(capacity)
            .toList();
    for (Trail trail : forgotten) {
      trails.remove(trail.loadId());
      if (horizon == null || trail.startedAt().isAfter(horizon)) {
        horizon = trail.startedAt();
      }
    }
  }
}

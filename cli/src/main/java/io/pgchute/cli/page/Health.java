package io.pgchute.cli.page;

import io.pgchute.bridge.BridgeState;
import io.pgchute.core.json.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Whether files would be loaded now, here or by the bridge that this one stands by for. */
record Health(Status status, @Nullable String reason) {
  static final Health STARTING = new Health(Status.STARTING, "The folder is not watched yet.");

  enum Status {
    STARTING,
    SERVING,
    STANDING_BY,
    OUTAGE,
    STOPPING
  }

  /**
   * Judges a running bridge.
   *
   * @param loading whether one of its loads is under way
   * @param probe whether the route is reachable, which an idle bridge does not ask
   */
  static Health of(BridgeState bridge, boolean loading, Inquiry.Answer<?> probe) {
    if (probe.problem() != null) {
      return new Health(Status.OUTAGE, probe.problem());
    }
    // A bridge may learn that its route's trouble is over only when the next load has ended.
    boolean outdated = bridge.serving() && (loading || bridge.waitingFiles() == 0);
    if (bridge.problem() != null && !outdated) {
      return new Health(Status.OUTAGE, bridge.problem());
    }
    if (probe.value() == null) {
      return new Health(Status.STARTING, "The database or the broker has not answered yet.");
    }
    return new Health(bridge.serving() ? Status.SERVING : Status.STANDING_BY, null);
  }

  boolean isUp() {
    return reason == null;
  }

  JsonObject toJson() {
    return new JsonObject()
        .put("status", status.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .put("reason", reason);
  }
}

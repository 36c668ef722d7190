package io.pgchute.connector.coordinator;

import io.pgchute.connector.config.SinkSettings;
import io.pgchute.core.ledger.Lease;
import io.pgchute.core.progress.Board;
import io.pgchute.core.progress.Tracker;
import io.pgchute.core.result.Progress;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.protocol.LoadQueue;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The loads that one term shows as under way: those that run, and the first of those queued. */
final class Lineup implements AutoCloseable {
  private static final int MOST_QUEUED = 100;

  private final SinkSettings settings;
  private final Board board;
  private final Map<UUID, Tracker> trackers = new HashMap<>();

  Lineup(SinkSettings settings, Lease lease) {
    this.settings = settings;
    this.board = new Board(settings.database(), lease.owner());
  }

  static long bytesOf(Control message) {
    return message instanceof Control.Seal seal ? seal.manifest().chunkBytes() : -1;
  }

  /** Any thread may call it. */
  List<Tracker> loads() {
    return board.loads();
  }

  /** A load's login. Any thread may call it. */
  Connection connect(String applicationName) {
    return board.connect(applicationName);
  }

  Tracker trackerOf(Control message) {
    return trackers.computeIfAbsent(
        message.loadId(),
        id ->
            board.track(
                message.request().lenientEntry(id, settings.name()), Progress.Listener.NONE));
  }

  void showQueued(LoadQueue queue) {
    for (LoadQueue.Queued load : queue.queued(MOST_QUEUED)) {
      String why =
          load.behind() == null
              ? "a free slot, since loads.max is " + settings.maxLoads()
              : "its turn at the table, behind load " + load.behind();
      trackerOf(load.message()).queue(why, bytesOf(load.message()));
    }
  }

  void settled(UUID loadId) {
    Optional.ofNullable(trackers.remove(loadId)).ifPresent(Tracker::end);
  }

  @Override
  public void close() {
    trackers.values().forEach(Tracker::end);
    board.close();
  }
}

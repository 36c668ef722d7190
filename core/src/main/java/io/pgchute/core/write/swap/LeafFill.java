package io.pgchute.core.write.swap;

import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.lane.Lane;
import io.pgchute.core.write.lane.Lanes;
import io.pgchute.core.write.partition.Destination;
import io.pgchute.core.write.partition.Group;
import io.pgchute.core.write.partition.LeafWriter;
import io.pgchute.core.write.partition.Partition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives each leaf a new table when its first row comes. One lane creates and fills it, so its rows
 * can be frozen. Without lanes, the load's own connection does it all.
 */
final class LeafFill implements Destination {
  /** After so much for one leaf without a break, the input seems to be sorted by the key. */
  private static final long LONG_RUN_BYTES = 4 << 20;

  private interface Work {
    void run(Connection connection, LeafWriter writer) throws SQLException;
  }

  private record Seat(Replacement replacement, int lane) {}

  private final LoadTransaction tx;
  private final Choice choice;
  private final Replacements replacements;
  private final Optional<Lanes> lanes;
  private final @Nullable LeafWriter[] writers;
  private final Map<Partition, Seat> seats = new ConcurrentHashMap<>();
  private final Set<Partition> polished = new HashSet<>();
  private @Nullable Partition latest;
  private long runBytes;
  private boolean sorted = true;

  LeafFill(LoadTransaction tx, Choice choice, Replacements replacements, Optional<Lanes> lanes) {
    this.tx = tx;
    this.choice = choice;
    this.replacements = replacements;
    this.lanes = lanes;
    this.writers = new LeafWriter[lanes.map(Lanes::size).orElse(1)];
  }

  @Override
  public Optional<String> bars(Partition leaf) {
    return choice.bars(leaf);
  }

  @Override
  public void write(Partition leaf, Group group) throws SQLException {
    if (!leaf.equals(latest)) {
      turnTo(leaf);
    }
    long bytes = group.batch().weight();
    runBytes += bytes;
    on(seatOf(leaf).lane(), bytes, (connection, writer) -> writer.write(leaf, group));
  }

  @Override
  public long finish() throws SQLException {
    AtomicLong stored = new AtomicLong();
    if (lanes.isPresent()) {
      lanes
          .get()
          .endAll(lane -> stored.addAndGet(writer(lane.number(), lane.connection()).finish()));
      return stored.get();
    }
    return writer(0, tx.connection()).finish();
  }

  /** Indexes and analyzes the tables, and leaves them all to the load's own connection. */
  void handOver() throws SQLException {
    for (Replacement replacement : replacements.all()) {
      Seat seat = seats.get(replacement.leaf());
      if (seat != null && !polished.contains(replacement.leaf())) {
        on(seat.lane(), 0, (connection, writer) -> replacement.twin().polish(tx, connection));
      }
    }
    lanes.ifPresent(all -> all.onAll(Lane::commit));
  }

  private void turnTo(Partition leaf) throws SQLException {
    Partition before = latest;
    if (!seats.containsKey(leaf)) {
      admit(leaf);
    } else {
      sorted = false;
      if (polished.remove(leaf)) {
        between(seatOf(leaf), Twin::unindex);
      }
    }
    if (before != null && sorted && lanes.isPresent() && runBytes >= LONG_RUN_BYTES) {
      // Its lane has nothing else to do while the next one copies.
      LoadTransaction quiet = QuietReport.of(tx);
      between(seatOf(before), (twin, connection) -> twin.polish(quiet, connection));
      polished.add(before);
    }
    latest = leaf;
    runBytes = 0;
  }

  private void admit(Partition leaf) throws SQLException {
    if (lanes.isEmpty()) {
      finish();
    }
    Seat seat = new Seat(replacements.begin(leaf), seats.size() % writers.length);
    seats.put(leaf, seat);
    between(seat, (twin, connection) -> seat.replacement().create(connection));
  }

  private interface Statements {
    void run(Twin twin, Connection connection) throws SQLException;
  }

  /** Has the table's lane end its COPY and run other statements. */
  private void between(Seat seat, Statements statements) throws SQLException {
    on(
        seat.lane(),
        0,
        (connection, writer) -> {
          writer.finish();
          statements.run(seat.replacement().twin(), connection);
        });
  }

  private void on(int number, long bytes, Work work) throws SQLException {
    if (lanes.isPresent()) {
      lanes
          .get()
          .submit(
              number,
              bytes,
              lane -> work.run(lane.connection(), writer(number, lane.connection())));
    } else {
      work.run(tx.connection(), writer(0, tx.connection()));
    }
  }

  private LeafWriter writer(int lane, Connection connection) {
    LeafWriter writer = writers[lane];
    if (writer == null) {
      writer =
          new LeafWriter(
              connection, leaf -> seatOf(leaf).replacement().twin().table().name(), true);
      writers[lane] = writer;
    }
    return writer;
  }

  private Seat seatOf(Partition leaf) {
    return Objects.requireNonNull(seats.get(leaf));
  }
}

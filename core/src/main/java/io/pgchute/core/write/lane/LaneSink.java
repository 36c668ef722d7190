package io.pgchute.core.write.lane;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.RowSink;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives each batch to the lane that has least to do. */
public final class LaneSink implements RowSink {
  /** Opens a lane's own sink, on that lane's thread. */
  @FunctionalInterface
  public interface Opener {
    RowSink open(Lane lane) throws SQLException;
  }

  private final Lanes lanes;
  private final RowSink[] sinks;
  private final AtomicLongArray stored;
  private boolean staged;

  public LaneSink(Lanes lanes, Opener opener) {
    RowSink[] opened = new RowSink[lanes.size()];
    lanes.onAll(lane -> opened[lane.number()] = opener.open(lane));
    this.lanes = lanes;
    this.sinks = opened;
    this.stored = new AtomicLongArray(opened.length);
  }

  @Override
  public void write(Plan plan, Batch batch) {
    write(plan, batch, () -> {});
  }

  /** Staged rows all go to the first lane, so that their rejects come in file order. */
  @Override
  public void write(Plan plan, Batch batch, Runnable release) {
    staged |= plan.staged();
    Lane.Work work = lane -> sinks[lane.number()].write(plan, batch, release);
    long bytes = batch.weight();
    if (staged) {
      lanes.submit(0, bytes, work);
    } else if (batch.rows() > 0) {
      lanes.submitToIdlest(bytes, work);
    }
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) {
    lanes.endAll(lane -> stored.set(lane.number(), sinks[lane.number()].finish(most, refused)));
    return IntStream.range(0, sinks.length).mapToLong(stored::get).sum();
  }

  /** How many rows the lane has stored, once the sink has finished. */
  public long stored(int lane) {
    return stored.get(lane);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A sink that knows of no earlier fault gives it back.
  public LoadException firstOf(LoadException fault) {
    try {
      lanes.endAll(
          lane -> {
            LoadException first = sinks[lane.number()].firstOf(fault);
            if (first != fault) {
              throw first;
            }
          });
      return fault;
    } catch (LoadException refusal) {
      return refusal.problem().line() != null ? refusal : fault;
    }
  }

  @Override
  public List<String> notes() {
    return Stream.of(sinks).flatMap(sink -> sink.notes().stream()).distinct().toList();
  }
}

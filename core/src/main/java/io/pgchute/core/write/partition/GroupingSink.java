package io.pgchute.core.write.partition;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.write.RowSink;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by leaf within a bounded window (invariant 8). A leaf's rows keep their order, and
 * input that is grouped already passes by the window.
 */
public final class GroupingSink implements RowSink {
  private static final long LARGEST_WINDOW = 128L << 20;

  /** From here on, a run suggests that the input is grouped. */
  private static final int LONG_RUN_BYTES = 4 << 10;

  /** From here on, waiting for more of a leaf's rows gains nothing. */
  private static final int AMPLE_RUN_BYTES = 512 << 10;

  private enum State {
    UNSEEN,
    ADMITTED,
    WRITTEN
  }

  private final Router router;
  private final Destination destination;
  private final long window;
  private final List<Partition> leaves;
  private final @Nullable Pile[] piles;
  private final State[] states;
  private long weight;
  private int latest = Router.NO_LEAF;
  private boolean failed;

  /** A destination that relies on the leaves needs plans about which the router has no doubt. */
  public GroupingSink(Router router, Destination destination, long windowBytes) {
    this.router = router;
    this.destination = destination;
    this.window = windowBytes;
    this.leaves = router.tree().leaves();
    this.piles = new Pile[leaves.size()];
    this.states = new State[leaves.size()];
    Arrays.fill(states, State.UNSEEN);
  }

  /** The window for each of a load's sinks. */
  public static long window(int sinks) {
    return Math.min(LARGEST_WINDOW, Runtime.getRuntime().maxMemory() / 8) / sinks;
  }

  @Override
  public void write(Plan plan, Batch batch) throws SQLException {
    router.route(
        plan,
        batch,
        (leaf, first, rows, bytes, start, end) -> {
          if (leaf != Router.NO_LEAF && states[leaf] == State.UNSEEN) {
            admit(leaf, plan, batch.lines().lineOf(first));
          }
          if (leaf == Router.NO_LEAF || passes(leaf, first, end - start)) {

            List<ByteBuffer> data = List.of(ByteBuffer.wrap(bytes, start, end - start));
            pass(leaf, Group.part(plan, batch, first, rows, data));
          } else {
            Pile pile = pileOf(leaf, plan, batch);
            weight -= pile.weight();
            pile.addRows(plan, batch, first, rows);
            pile.addBytes(bytes, start, end);
            weight += pile.weight();
          }
        });
    if (weight > window) {
      drain(window - window / 8);
    }
  }

  @Override
  public long finish(long most, Consumer<Reject> refused) throws SQLException {
    drain(0);
    return destination.finish();
  }

  @Override
  public LoadException firstOf(LoadException fault) {
    if (failed) {
      return fault;
    }
    try {
      drain(0);
      destination.finish();
    } catch (LoadException refusal) {
      return refusal.problem().line() != null ? refusal : fault;
    } catch (SQLException e) {
      fault.addSuppressed(e);
    }
    return fault;
  }

  private void admit(int leaf, Plan plan, long line) throws SQLException {
    Optional<String> bar = destination.bars(leaves.get(leaf));
    if (bar.isPresent()) {
      throw new LoadException(
          Problem.of(ErrorCode.BAD_ROW, bar.get()).inFile(plan.head().name()).atLine(line));
    }
    states[leaf] = State.ADMITTED;
  }

  /** A leaf that comes back after others shows that its runs are worth joining. */
  private boolean passes(int leaf, int first, int bytes) {
    if (bytes < LONG_RUN_BYTES) {
      return leaf == latest && first == 0;
    }
    return leaf == latest || states[leaf] != State.WRITTEN || bytes >= AMPLE_RUN_BYTES;
  }

  private void pass(int leaf, Group group) throws SQLException {
    if (leaf == Router.NO_LEAF) {
      destination.writeStray(router.tree().root(), group);
    } else {
      flush(leaf);
      send(leaf, group);
    }
  }

  private Pile pileOf(int leaf, Plan plan, Batch batch) {
    Pile pile = piles[leaf];
    if (pile == null) {
      pile = new Pile(plan, batch.chunk());
      piles[leaf] = pile;
      weight += pile.weight();
    }
    return pile;
  }

  /** Sends the largest piles first, so that the others go on growing. */
  private void drain(long target) throws SQLException {
    long[] bySize = new long[piles.length];
    for (int leaf = 0; leaf < piles.length; leaf++) {
      Pile pile = piles[leaf];
      bySize[leaf] = pile == null ? leaf : (-pile.weight() << Integer.SIZE) | leaf;
    }
    Arrays.sort(bySize);
    for (int i = 0; weight > target; i++) {
      flush((int) bySize[i]);
    }
  }

  private void flush(int leaf) throws SQLException {
    Pile pile = piles[leaf];
    if (pile != null) {
      piles[leaf] = null;
      weight -= pile.weight();
      for (Group group : pile.groups()) {
        send(leaf, group);
      }
    }
  }

  private void send(int leaf, Group group) throws SQLException {
    failed = true;
    destination.write(leaves.get(leaf), group);
    failed = false;
    states[leaf] = State.WRITTEN;
    latest = leaf;
  }
}

package io.pgchute.core.write.partition;

import io.pgchute.core.batch.BatchCut;
import io.pgchute.core.db.Relation;
import io.pgchute.core.write.CopyWriter;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sends groups through the parent, a few leaves at a time and by turns.
 *
 * <p>The server buffers 1,000 rows in all, for at most 32 partitions. It builds a slot for each row
 * that a partition's buffer holds at once, at a cost that grows with the square of their number. So
 * one long run after another is nearly as slow as no order, while short turns reuse a few slots and
 * come close to a table with no partitions.
 */
final class Weaver implements Destination {
  private static final int STRANDS = 25;
  private static final int TURN_ROWS = 40;

  /** What is left of a group. */
  private static final class Rest {
    private final Group group;
    private final Iterator<ByteBuffer> buffers;
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private int row;

    Rest(Group group) {
      this.group = group;
      this.buffers = group.batch().data().iterator();
    }

    int rows() {
      return group.batch().rows() - row;
    }

    /** Copies no row. */
    Group take(int most) {
      int count = Math.min(most, rows());
      List<ByteBuffer> data = new ArrayList<>();
      for (int left = count; left > 0; ) {
        buffer = buffer.hasRemaining() ? buffer : buffers.next().duplicate();
        ByteBuffer part = buffer.duplicate();
        for (; left > 0 && buffer.hasRemaining(); left--) {
          BatchCut.passRow(buffer, true);
        }
        data.add(part.limit(buffer.position()));
      }
      row += count;
      return Group.part(group.plan(), group.batch(), row - count, count, data);
    }
  }

  private final CopyWriter parent;
  private final long mostBytes;
  private final Map<Long, Deque<Rest>> strands = new LinkedHashMap<>();

  /** A small group may keep a whole batch's array alive. */
  private final Set<byte[]> arrays = Collections.newSetFromMap(new IdentityHashMap<>());

  private long bytes;
  private boolean straysPass;

  Weaver(CopyWriter parent, long mostBytes) {
    this.parent = parent;
    this.mostBytes = mostBytes;
  }

  @Override
  public void write(Partition leaf, Group group) throws SQLException {
    add(leaf.relation(), group);
  }

  /** The server words the refusal, and knows better if a partition has been attached meanwhile. */
  @Override
  public void writeStray(Relation root, Group group) throws SQLException {
    add(root, group);
    if (!straysPass) {
      finish();
      straysPass = true;
    }
  }

  @Override
  public long finish() throws SQLException {
    weave();
    return parent.finish();
  }

  @SuppressWarnings("ByteBufferBackingArray") // Only its identity and length count.
  private void add(Relation table, Group group) throws SQLException {
    if (bytes >= mostBytes || (strands.size() == STRANDS && !strands.containsKey(table.oid()))) {
      weave();
    }
    strands.computeIfAbsent(table.oid(), any -> new ArrayDeque<>()).add(new Rest(group));
    bytes += Pile.GROUP_BYTES + group.batch().lines().size();
    for (ByteBuffer buffer : group.batch().data()) {
      bytes += arrays.add(buffer.array()) ? buffer.array().length : 0;
    }
  }

  private void weave() throws SQLException {
    List<Deque<Rest>> left = new ArrayList<>(strands.values());
    strands.clear();
    arrays.clear();
    bytes = 0;
    while (!left.isEmpty()) {
      for (Deque<Rest> strand : left) {
        Rest rest = strand.element();
        Group turn = left.size() == 1 && rest.row == 0 ? rest.group : rest.take(TURN_ROWS);
        parent.write(turn.plan(), turn.batch());
        if (rest.row == 0 || rest.rows() == 0) {
          strand.remove();
        }
      }
      left.removeIf(Deque::isEmpty);
    }
  }
}

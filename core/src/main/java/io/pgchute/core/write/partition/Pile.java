package io.pgchute.core.write.partition;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.plan.Plan;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The rows that wait for one leaf. */
final class Pile {
  // Small at first, since each of thousands of leaves has a block that is part empty.
  private static final int FIRST_BLOCK = 256;
  private static final int LARGEST_BLOCK = 64 << 10;

  /** About what the objects of a group take. */
  static final int GROUP_BYTES = 384;

  /** About what the objects around a block take. */
  private static final int OVERHEAD = 96;

  /** A row's entry in its {@code RowLines}, whose arrays may be half empty. */
  private static final int LINE_BYTES = 24;

  private final List<Group> groups = new ArrayList<>();
  private final List<ByteBuffer> blocks = new ArrayList<>();
  private Plan plan;
  private ChunkStamp stamp;
  private RowLines lines = new RowLines();
  private byte[] block = new byte[0];
  private int used;
  private int rows;
  private int bytes;
  private long weight = GROUP_BYTES;

  Pile(Plan plan, ChunkStamp stamp) {
    this.plan = plan;
    this.stamp = stamp;
  }

  /** The memory that it takes. */
  long weight() {
    return weight;
  }

  /** Counts in rows of a batch, whose bytes are to follow. */
  @SuppressWarnings("ReferenceEquality") // A file has one plan.
  void addRows(Plan of, Batch batch, int first, int count) {
    if (of != plan) {
      seal();
      plan = of;
      stamp = batch.chunk();
    }
    int before = lines.breaks();
    lines.add(rows, batch.lines(), first, count);
    weight += (long) LINE_BYTES * (lines.breaks() - before);
    rows += count;
  }

  void addBytes(byte[] in, int start, int end) {
    int length = end - start;
    if (length > block.length - used) {
      endBlock();
      int size = Math.min(LARGEST_BLOCK, Math.max(FIRST_BLOCK, bytes / 2));
      block = new byte[Math.max(1, size / length) * length];
      weight += block.length + OVERHEAD;
    }
    System.arraycopy(in, start, block, used, length);
    used += length;
    bytes += length;
  }

  /** Ends the pile, and returns a group for each file. */
  List<Group> groups() {
    seal();
    return groups;
  }

  private void seal() {
    endBlock();
    groups.add(Group.of(plan, stamp, rows, lines, List.copyOf(blocks)));
    blocks.clear();
    lines = new RowLines();
    block = new byte[0];
    rows = 0;
    bytes = 0;
    weight += GROUP_BYTES;
  }

  private void endBlock() {
    if (used > 0) {
      blocks.add(ByteBuffer.wrap(block, 0, used));
      used = 0;
    }
  }
}

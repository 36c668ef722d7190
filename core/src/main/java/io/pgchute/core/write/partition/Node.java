package io.pgchute.core.write.partition;

import java.util.List;
import java.util.SortedMap;

/** A table of the tree, as it passes a row on. Nothing here allocates for a row. */
sealed interface Node {
  Node NOWHERE = new Leaf(Router.NO_LEAF);

  /** Precedes a value in a range's key, between the bytes for MINVALUE and MAXVALUE. */
  int FINITE = 1;

  int leafOf(RowCursor row, SortKey scratch);

  /** The end of the way. */
  record Leaf(int number) implements Node {
    @Override
    public int leafOf(RowCursor row, SortKey scratch) {
      return number;
    }
  }

  /** Each bound starts a partition, or a gap that leads to {@code other}. */
  final class Range implements Node {
    private final KeyColumn[] columns;
    private final SortedKeys bounds;
    private final Node[] children;
    private final Node other;

    Range(List<KeyColumn> columns, SortedMap<byte[], Node> from, Node other) {
      this.columns = columns.toArray(KeyColumn[]::new);
      this.bounds = new SortedKeys(from);
      this.children = from.values().toArray(Node[]::new);
      this.other = other;
    }

    @Override
    public int leafOf(RowCursor row, SortKey scratch) {
      scratch.clear();
      for (KeyColumn column : columns) {
        scratch.put(FINITE, 1);
        if (row.isNull(column) || !row.append(column, scratch)) {
          return other.leafOf(row, scratch);
        }
      }
      int at = bounds.floor(scratch);
      return (at < 0 ? other : children[at]).leafOf(row, scratch);
    }
  }

  /** A list, in which NULL has the empty key. */
  final class Values implements Node {
    private final KeyColumn column;
    private final SortedKeys values;
    private final Node[] children;
    private final Node other;

    Values(KeyColumn column, SortedMap<byte[], Node> byValue, Node other) {
      this.column = column;
      this.values = new SortedKeys(byValue);
      this.children = byValue.values().toArray(Node[]::new);
      this.other = other;
    }

    @Override
    public int leafOf(RowCursor row, SortKey scratch) {
      scratch.clear();
      int at = row.isNull(column) || row.append(column, scratch) ? values.find(scratch) : -1;
      return (at < 0 ? other : children[at]).leafOf(row, scratch);
    }
  }

  /** Has a child for each remainder of the greatest modulus. */
  final class Hash implements Node {
    private final KeyHash hash = new KeyHash();
    private final KeyColumn[] columns;
    private final Node[] children;

    Hash(List<KeyColumn> columns, Node[] children) {
      this.columns = columns.toArray(KeyColumn[]::new);
      this.children = children;
    }

    @Override
    public int leafOf(RowCursor row, SortKey scratch) {
      long all = 0;
      for (KeyColumn column : columns) {
        scratch.clear();
        if (!row.isNull(column) && row.append(column, scratch)) {
          all = KeyHash.combine(all, column.type().hash(scratch, hash));
        }
      }

      return children[(int) Long.remainderUnsigned(all, children.length)].leafOf(row, scratch);
    }
  }
}

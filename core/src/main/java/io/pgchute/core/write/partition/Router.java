package io.pgchute.core.write.partition;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.BatchCut;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.result.Text;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Finds each row's leaf from its binary COPY bytes, as the server would. For one thread at a time.
 *
 * <p>Where it has a {@linkplain #doubt() doubt} its answers are guesses, good only for ordering
 * rows that go through the parent.
 */
public final class Router {
  public static final int NO_LEAF = -1;

  /** Takes a batch's rows in order. */
  @FunctionalInterface
  public interface Runs {
    /**
     * Takes neighbouring rows that have one leaf.
     *
     * @param leaf a place in {@link PartitionTree#leaves}, or {@link #NO_LEAF}
     * @param first the first row, counted from 0 within the batch
     * @param start where in {@code bytes} that row starts
     */
    void accept(int leaf, int first, int rows, byte[] bytes, int start, int end)
        throws SQLException;
  }

  private final SortKey scratch = new SortKey();
  private final PartitionTree tree;
  private final Node root;
  private final List<String> columns;
  private final Optional<String> doubt;

  private Router(PartitionTree tree, Node root, List<String> columns, Optional<String> doubt) {
    this.tree = tree;
    this.root = root;
    this.columns = columns;
    this.doubt = doubt;
  }

  /** Takes no lock. The connection is the one that read the tree. */
  public static Router of(Connection connection, PartitionTree tree) throws SQLException {
    PartitionKeys keys = new PartitionKeys(connection, tree.root());
    Nodes nodes = new Nodes(tree, keys, new Bounds(connection));
    Node root = nodes.of(tree.root());
    return new Router(tree, root, keys.columns(), nodes.doubt());
  }

  public PartitionTree tree() {
    return tree;
  }

  /** A clause that says why only the server can route this table's rows. */
  public Optional<String> doubt() {
    return doubt;
  }

  /** As {@link #doubt()}, for the rows of one file. */
  public Optional<String> doubt(Plan plan) {
    if (!plan.binary()) {
      return Optional.of("they go through text COPY");
    }
    List<String> given = columnsOf(plan);
    return doubt.or(
        () ->
            columns.stream()
                .filter(column -> !given.contains(column))
                .findFirst()
                .map(column -> "the file has no value for key column " + Text.quoted(column)));
  }

  /** Whether the plan's rows can be told apart at all, if only by a guess. */
  boolean canGuess(Plan plan) {
    return plan.binary() && !(root instanceof Node.Leaf) && columnsOf(plan).containsAll(columns);
  }

  /** For a binary plan that has every key column, and whose rows are not staged. */
  public void route(Plan plan, Batch batch, Runs runs) throws SQLException {
    List<String> given = columnsOf(plan);
    ByteBuffer data = batch.data().size() == 1 ? batch.data().get(0) : BatchCut.joined(batch);
    RowCursor row =
        new RowCursor(data, given.size(), columns.stream().mapToInt(given::indexOf).toArray());
    int leaf = NO_LEAF;
    int first = 0;
    int start = row.position();
    for (int i = 0; i < batch.rows(); i++) {
      int at = row.position();
      row.next();
      int found = root.leafOf(row, scratch);
      if (found != leaf && i > 0) {
        runs.accept(leaf, first, i - first, row.bytes(), start, at);
        first = i;
        start = at;
      }
      leaf = found;
    }
    if (batch.rows() > 0) {
      runs.accept(leaf, first, batch.rows() - first, row.bytes(), start, row.position());
    }
  }

  static List<String> columnsOf(Plan plan) {
    return plan.outputs().stream().map(output -> output.column().name()).toList();
  }
}

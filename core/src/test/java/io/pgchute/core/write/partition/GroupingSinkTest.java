package io.pgchute.core.write.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.BatchCut;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestDatabase;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches a destination, for a table of 50 leaves that each take one id. */
class GroupingSinkTest {
  @AutoClose private static final TestDatabase DB = TestDatabase.create();
  private static final int LEAVES = 50;
  private static final int ROW_BYTES = 18;
  private static final int BATCH_ROWS = 1000;
  private static final int BARRED = 49;

  private static Router router;
  private static Plan plan;

  private final List<Group> groups = new ArrayList<>();
  private final Map<Integer, List<Integer>> received = new TreeMap<>();
  private final Map<Integer, List<Integer>> sent = new TreeMap<>();
  private final List<byte[]> arrays = new ArrayList<>();
  private long waiting;
  private long mostWaiting;

  private final Destination destination =
      new Destination() {
        @Override
        public Optional<String> bars(Partition leaf) {
          return Optional.of("Not this one.").filter(why -> id(leaf) == BARRED);
        }

        @Override
        public void write(Partition leaf, Group group) {
          groups.add(group);
          waiting -= group.batch().size();
          ByteBuffer rows = BatchCut.joined(group.batch());
          assertThat(rows.remaining()).isEqualTo(group.batch().rows() * ROW_BYTES);
          for (int row = 0; row < group.batch().rows(); row++) {
            int line = rows.getInt(row * ROW_BYTES + 14);
            assertThat(group.batch().lines().lineOf(row)).isEqualTo(line);
            received.computeIfAbsent(id(leaf), any -> new ArrayList<>()).add(line);
          }
        }

        @Override
        public long finish() {
          return groups.stream().mapToLong(group -> group.batch().rows()).sum();
        }
      };

  @BeforeAll
  static void createTable() throws SQLException {
    DB.execute(
        "create table t (id int, line int) partition by list (id);"
            + PartitionedLoadTest.leaves(LEAVES));
    try (Connection connection = DB.connect()) {
      Relation root = Catalog.find(connection, "t");
      router = Router.of(connection, PartitionTree.read(connection, root));
      StreamHead head = new StreamHead("f.csv", Dialect.CSV, List.of("id", "line"), List.of());
      plan = Plan.of(Target.read(connection, root, LoadSpec.EMPTY), LoadSpec.EMPTY, head);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 300, 5000})
  void eachLeafGetsItsRowsInOrderWithTheirLinesFromABoundedWindow(int longestRun)
      throws SQLException {
    Random random = new Random(longestRun);
    int[] ids =
        IntStream.generate(() -> random.nextInt(BARRED))
            .flatMap(id -> IntStream.generate(() -> id).limit(1 + random.nextInt(longestRun)))
            .limit(60_000)
            .toArray();

    assertThat(load(ids, 200_000)).isEqualTo(ids.length);
    assertThat(received).isEqualTo(sent);
    assertThat(mostWaiting).isLessThan(200_000);
    assertThat(groups).hasSizeLessThan(ids.length / 40);
  }

  @Test
  void groupedInputIsNeitherCopiedNorHeld() throws SQLException {
    load(IntStream.range(0, 30_000).map(row -> row / 1250).toArray(), 200_000);

    assertThat(received).isEqualTo(sent);
    assertThat(mostWaiting).isZero();
    assertThat(groups).allMatch(group -> arrays.contains(group.batch().data().get(0).array()));
  }

  @ParameterizedTest
  @CsvSource({"49, Not this one.", "50, no partition of relation \"t\" found for row."})
  void rowWithoutAPlaceIsNamedByItsLine(int id, String message) {
    assertThatThrownBy(() -> load(new int[] {1, 2, id, 3}, 200_000))
        .isInstanceOfSatisfying(
            LoadException.class,
            e -> assertThat(e.problem().describe()).isEqualTo("f.csv:3: " + message));
  }

  private long load(int[] ids, long window) throws SQLException {
    GroupingSink sink = new GroupingSink(router, destination, window);
    for (int first = 0; first < ids.length; first += BATCH_ROWS) {
      Batch batch = batch(ids, first, Math.min(BATCH_ROWS, ids.length - first));
      waiting += batch.size();
      sink.write(plan, batch);
      mostWaiting = Math.max(mostWaiting, waiting);
    }
    return sink.finish(0, reject -> {});
  }

  /** Every hundredth record takes two lines. */
  private Batch batch(int[] ids, int first, int rows) {
    ByteBuffer data = ByteBuffer.allocate(rows * ROW_BYTES);
    ByteBuffer lines = ByteBuffer.allocate(4 + 12 * rows).putInt(rows);
    for (int row = first; row < first + rows; row++) {
      int line = 1 + row + row / 100;
      data.putShort((short) 2).putInt(4).putInt(ids[row]).putInt(4).putInt(line);
      lines.putInt(row - first).putLong(line);
      sent.computeIfAbsent(ids[row], any -> new ArrayList<>()).add(line);
    }
    arrays.add(data.array());
    return new Batch(
        null,
        plan.fingerprint(),
        rows,
        0,
        RowLines.readFrom(lines.flip()),
        List.of(data.flip()),
        null,
        "",
        0);
  }

  private static int id(Partition leaf) {
    return Integer.parseInt(leaf.relation().name().name().substring(1));
  }
}

package io.pgchute.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.FieldEncoder;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.postgresql.core.Oid;

/** Whatever queues batches counts them by their size, so one must not hold much more. */
class BatchMemoryTest {
  private static final int ROWS = 100;
  private static final FieldEncoder AS_IT_IS =
      (in, start, end, out) -> {
        out.putField(in, start, end);
        return true;
      };

  private static Plan firstOfTwoFields() {
    ColumnType type = new ColumnType("text", Oid.TEXT, -1, ',', false, "", Optional.empty());
    Target target =
        new Target(
            new TableName("public", "t"),
            List.of(new Column("id", type, false)),
            new ValueRules("UTC", null, "ymd", 0, "UTF8"),
            Map.of("id", () -> AS_IT_IS));
    StreamHead head = new StreamHead("in", Dialect.CSV, List.of("id", "extra"), List.of());
    return Plan.of(target, LoadSpec.EMPTY.with(Option.IGNORE_EXTRA_COLUMNS, "true"), head);
  }

  private static Chunk chunkOf(String record) {
    return new Chunk(0, 1, 2, 0, ROWS, ByteBuffer.wrap(record.repeat(ROWS).getBytes(UTF_8)));
  }

  private static ByteBuffer rowsOf(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex.repeat(ROWS)));
  }

  @Test
  void onlyAReleasedBatchIsWrittenOver() {
    Rooms rooms = new Rooms();
    BatchEncoder encoder = new BatchEncoder(firstOfTwoFields(), null, "", rooms);
    // The first teaches it the size.
    encoder.encode(chunkOf("1,xx\n"));
    Batch kept = encoder.encode(chunkOf("2,xx\n"));
    Chunk chunk = chunkOf("3,xx\n");
    Batch sent = encoder.encode(chunk);

    rooms.releaseOf(sent, chunk).run();
    Batch next = encoder.encode(chunkOf("4,xx\n"));
    Batch last = encoder.encode(chunkOf("5,xx\n"));

    assertThat(next.data().get(0).array()).isSameAs(sent.data().get(0).array());
    assertThat(kept.data()).containsExactly(rowsOf("00010000000132"));
    assertThat(next.data()).containsExactly(rowsOf("00010000000134"));
    assertThat(last.data()).containsExactly(rowsOf("00010000000135"));
  }

  @Test
  void narrowRowsOfAWideFileDoNotKeepItsRoom() {
    Plan plan = firstOfTwoFields();
    Chunk chunk = chunkOf("7," + "x".repeat(1000) + "\n");

    Batch batch = new BatchEncoder(plan, null, "").encode(chunk);

    assertThat(batch.data()).containsExactly(rowsOf("00010000000137"));
    assertThat(batch.data().get(0).array().length).isLessThanOrEqualTo(2 * batch.size());
  }
}

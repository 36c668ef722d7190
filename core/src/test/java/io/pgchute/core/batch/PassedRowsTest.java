package io.pgchute.core.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.Format;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.spec.LoadSpec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.postgresql.core.Oid;

class PassedRowsTest {
  @Test
  void goodBinaryChunkIsItsOwnBatch() {
    ColumnType type = new ColumnType("boolean", Oid.BOOL, -1, ',', false, "", Optional.empty());
    Target target =
        new Target(
            new TableName("public", "t"),
            List.of(new Column("b", type, false)),
            new ValueRules("UTC", null, "ymd", 0, "UTF8"),
            Map.of());
    StreamHead head =
        new StreamHead("in", Dialect.CSV, List.of("1"), List.of(), Format.BINARY, false, null);
    byte[] bytes = {9, 0, 1, 0, 0, 0, 1, 1, 0, 1, -1, -1, -1, -1, 9};
    Chunk chunk = new Chunk(0, 3, 7, 0, 2, ByteBuffer.wrap(bytes, 1, 13));

    Batch batch = new BatchEncoder(Plan.of(target, LoadSpec.EMPTY, head), null, "").encode(chunk);

    assertThat(batch.data()).containsExactly(chunk.data());
    assertThat(batch.data().get(0).array()).isSameAs(bytes);
    assertThat(batch.rows()).isEqualTo(2);
    assertThat(batch.lines().lineOf(1)).isEqualTo(8);

    Rooms rooms = new Rooms();
    rooms.releaseOf(batch, chunk).run();
    assertThat(rooms.take(bytes.length)).as("the reader's array").isNotSameAs(bytes);
  }
}

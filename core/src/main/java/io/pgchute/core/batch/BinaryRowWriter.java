package io.pgchute.core.batch;

import io.pgchute.core.db.Column;
import io.pgchute.core.encode.FieldEncoder;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.encode.Spelling;
import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.plan.NullRule;
import io.pgchute.core.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows for binary COPY. The usual row allocates nothing. */
final class BinaryRowWriter implements RowWriter {
  private static final int NULL_LENGTH = -1;

  private final Plan plan;
  private final int[] fields;
  private final FieldEncoder[] encoders;
  private final NullRule[] nulls;
  private final int longestNull;

  BinaryRowWriter(Plan plan) {
    List<Plan.Output> outputs = plan.outputs();
    this.plan = plan;
    this.fields = outputs.stream().mapToInt(Plan.Output::field).toArray();
    this.encoders =
        outputs.stream()
            .map(o -> plan.target().newEncoder(o.column()))
            .toArray(FieldEncoder[]::new);
    this.nulls = outputs.stream().map(Plan.Output::nulls).toArray(NullRule[]::new);
    this.longestNull = outputs.stream().mapToInt(o -> o.nulls().longest()).max().orElse(0);
  }

  @Override
  public @Nullable RowFault write(
      CsvScanner record, int row, RowBuffer out, DeferredValues deferred) {
    int rowStart = out.size();
    out.putShort((short) fields.length);
    for (int i = 0; i < fields.length; i++) {
      int field = fields[i];
      byte[] in = record.buffer(field);
      int start = record.start(field);
      int end = record.end(field);
      if (end - start <= longestNull && nulls[i].matches(in, start, end, record.quoted(field))) {
        out.putInt(NULL_LENGTH);
      } else if (!encoders[i].encode(in, start, end, out)) {
        RowFault fault = defer(record, i, row, rowStart, out, deferred);
        if (fault != null) {
          return fault;
        }
      }
    }
    return null;
  }

  private @Nullable RowFault defer(
      CsvScanner record,
      int output,
      int row,
      int rowStart,
      RowBuffer out,
      DeferredValues deferred) {
    int field = fields[output];
    Column column = plan.outputs().get(output).column();
    Spelling spelling =
        Spelling.prepare(
            column.type(),
            plan.target().rules(),
            record.buffer(field),
            record.start(field),
            record.end(field));
    if (spelling instanceof Spelling.Refused refused) {
      return new RowFault(row, rowStart, record.line(), column.name(), refused.message());
    }
    RowFault place = new RowFault(row, rowStart, record.line(), null, "");
    deferred.add(output, out.size(), ((Spelling.Ask) spelling).text(), place);
    return null;
  }
}

package io.pgchute.core.batch;

import io.pgchute.core.encode.BaseEncoder;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.plan.NullRule;
import io.pgchute.core.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows for binary COPY. The usual row allocates nothing. */
final class BinaryRowWriter implements RowWriter {
  private static final int NULL_LENGTH = -1;

  private final Plan plan;
  private final int[] fields;
  private final byte[][] constants;
  private final BaseEncoder[] encoders;
  private final NullRule[] nulls;
  private final int longestNull;

  BinaryRowWriter(Plan plan) {
    List<Plan.Output> outputs = plan.outputs();
    this.plan = plan;
    this.fields =
        outputs.stream().filter(o -> o.constant() == null).mapToInt(Plan.Output::field).toArray();
    this.constants = plan.constants();
    this.encoders = BaseEncoder.of(plan.newEncoders());
    this.nulls = outputs.stream().map(Plan.Output::nulls).toArray(NullRule[]::new);
    this.longestNull = outputs.stream().mapToInt(o -> o.nulls().longest()).max().orElse(0);
  }

  @Override
  public @Nullable RowFault write(RecordScanner record, RowBuffer out, DeferredValues deferred) {
    out.putShort((short) encoders.length);
    for (int i = 0; i < fields.length; i++) {
      int field = fields[i];
      byte[] in = record.buffer(field);
      int start = record.start(field);
      int end = record.end(field);
      RowFault fault = null;
      if (end - start <= longestNull && nulls[i].matches(in, start, end, record.quoted(field))) {
        fault = writeNull(i, out);
      } else if (!encoders[i].encode(in, start, end, out)) {
        fault = deferred.ask(plan, i, in, start, end, out.size());
      }
      if (fault != null) {
        return fault;
      }
    }
    return constants.length == 0 ? null : writeConstants(out, deferred);
  }

  private @Nullable RowFault writeConstants(RowBuffer out, DeferredValues deferred) {
    RowFault fault = null;
    for (int i = fields.length; i < encoders.length && fault == null; i++) {
      byte[] in = constants[i - fields.length];
      if (nulls[i].matches(in, 0, in.length, false)) {
        fault = writeNull(i, out);
      } else if (!encoders[i].encode(in, 0, in.length, out)) {
        fault = deferred.ask(plan, i, in, 0, in.length, out.size());
      }
    }
    return fault;
  }

  private @Nullable RowFault writeNull(int output, RowBuffer out) {
    out.putInt(NULL_LENGTH);
    return plan.checksNulls() && plan.outputs().get(output).column().notNull()
        ? RowFault.ofNull(plan.outputs().get(output))
        : null;
  }
}

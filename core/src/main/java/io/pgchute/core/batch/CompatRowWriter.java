package io.pgchute.core.batch;

import io.pgchute.core.db.Column;
import io.pgchute.core.encode.BaseEncoder;
import io.pgchute.core.encode.Encoders;
import io.pgchute.core.encode.Recoder;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.plan.Field;
import io.pgchute.core.plan.NullRule;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.reject.Citation;
import io.pgchute.core.spec.Option;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows under {@code --compat}. A record's first problem is the one that pg_bulkload finds: the
 * encoding of every field, then the values from left to right, and then NOT NULL. For that the
 * values are checked here under text COPY too.
 */
final class CompatRowWriter implements RowWriter {
  static final int MAX_IDLE_BYTES = 1 << 21;

  private static final int NULL_LENGTH = -1;

  private final Plan plan;
  private final Plan.Output[] outputs;
  private final int[] fields;
  private final NullRule[] nulls;
  private final int longestNull;
  private final BaseEncoder[] encoders;
  private final boolean[] encoded;
  private final int counter;
  private final boolean binary;
  private final boolean ownBytes;
  private final boolean trustsEncoders;
  private final RecodedFields recoded;
  private RowBuffer unused = new RowBuffer(0);
  private Plan.@Nullable Output firstNull;
  private boolean encodingChecked;

  CompatRowWriter(Plan plan, Conversions conversions) {
    Target target = plan.target();
    Recoder recoder = new Recoder(target.rules(), plan.spec(), conversions::characters);
    this.plan = plan;
    this.outputs = plan.outputs().toArray(Plan.Output[]::new);
    this.fields = plan.outputs().stream().mapToInt(Plan.Output::field).toArray();
    this.nulls = plan.outputs().stream().map(Plan.Output::nulls).toArray(NullRule[]::new);
    this.longestNull = Stream.of(nulls).mapToInt(NullRule::longest).max().orElse(0);
    this.encoders = new BaseEncoder[outputs.length];
    this.encoded = new boolean[outputs.length];
    Predicate<Plan.Output> isEncoded = plan.encodedOutputs();
    for (int i = 0; i < outputs.length; i++) {
      Plan.Output output = outputs[i];
      encoders[i] =
          BaseEncoder.of(
              Encoders.forRecodedText(output.column().type(), target.rules())
                  .orElseGet(() -> output.newEncoder(target)));
      encoded[i] = isEncoded.test(output);
    }
    this.counter = plan.mapping().fields().size();
    this.binary = plan.binary();
    this.ownBytes = Recoder.needsOwnBytes(target.rules(), plan.spec());
    // No encoder takes bad UTF-8, so a record that they all take needs no check of its own.
    this.trustsEncoders =
        binary
            && recoder.onlyChecksUtf8()
            && !plan.mapping().fields().contains(new Field.Dropped());
    this.recoded = new RecodedFields(plan, recoder);
  }

  @Override
  public @Nullable RowFault write(RecordScanner record, RowBuffer out, DeferredValues deferred) {
    int count = Math.min(record.fieldCount(), counter);
    firstNull = null;
    encodingChecked = !trustsEncoders;
    RowFault fault = trustsEncoders ? null : recoded.read(record);
    if (binary) {
      out.putShort(fields.length);
    }
    for (int i = 0; i < fields.length && fault == null; i++) {
      int field = fields[i];
      if (field >= count) {
        absent(i, count, out);
      } else if (trustsEncoders || !recoded.has(field)) {
        fault =
            value(
                i,
                record,
                record.buffer(field),
                record.start(field),
                record.end(field),
                record.quoted(field),
                out,
                deferred);
      } else {
        fault =
            value(
                i,
                record,
                recoded.buffer(),
                recoded.start(field),
                recoded.end(field),
                recoded.quoted(field),
                out,
                deferred);
      }
      if (!binary) {
        out.putByte(i + 1 < fields.length ? '\t' : '\n');
      }
    }
    return fault != null || firstNull == null ? fault : notNull(firstNull);
  }

  private @Nullable RowFault value(
      int i,
      RecordScanner record,
      byte[] in,
      int start,
      int end,
      boolean quoted,
      RowBuffer out,
      DeferredValues deferred) {
    if (end - start <= longestNull && nulls[i].matches(in, start, end, quoted)) {
      putNull(i, out);
      return null;
    }
    if (encoded[i] && quoted) {
      out.putField(in, start, end);
      return null;
    }
    boolean taken =
        binary ? encoders[i].encode(in, start, end, out) : putText(i, in, start, end, out);
    if (taken) {
      return null;
    }
    RowFault fault = encodingChecked ? null : recoded.read(record);
    encodingChecked = true;
    return fault == null ? deferred.ask(plan, i, in, start, end, out.size()) : fault;
  }

  /** Returns whether there is no need to ask the server about it. */
  private boolean putText(int i, byte[] in, int start, int end, RowBuffer out) {
    if (ownBytes && recoded.has(fields[i])) {
      recoded.putStored(fields[i], out);
    } else {
      TextRowWriter.value(in, start, end, out);
    }
    unused = unused.size() > MAX_IDLE_BYTES ? new RowBuffer(0) : unused;
    unused.truncate(0);
    return outputs[i].column().type().whyTextOnly().isPresent()
        || encoders[i].encode(in, start, end, unused);
  }

  /** An argument that is left to its default, or the count by which the filter's call knows so. */
  private void absent(int i, int count, RowBuffer out) {
    if (fields[i] < counter) {
      putNull(i, out);
    } else if (binary) {
      out.putInt(Integer.BYTES);
      out.putInt(count);
    } else {
      Integer.toString(count).chars().forEach(out::putByte);
    }
  }

  private void putNull(int i, RowBuffer out) {
    if (binary) {
      out.putInt(NULL_LENGTH);
    } else {
      out.putShort('\\' << Byte.SIZE | 'N');
    }
    if (firstNull == null && outputs[i].column().notNull() && plan.checksNulls()) {
      firstNull = outputs[i];
    }
  }

  private RowFault notNull(Plan.Output output) {
    Column column = output.column();
    boolean byServer = plan.spec().isOn(Option.CHECK_CONSTRAINTS);
    String relation = byServer ? " of relation \"" + plan.target().table().name() + "\"" : "";
    String words =
        "null value in column \""
            + column.name()
            + "\""
            + relation
            + " violates not-null constraint";
    Citation citation = new Citation(byServer ? Citation.NO_FIELD : column.number(), words);
    return new RowFault(column.name(), RowFault.ofNull(output).message(), citation);
  }
}

package io.pgchute.core.batch;

import io.pgchute.core.db.Column;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.encode.Spelling;
import io.pgchute.core.encode.Utf8;
import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.plan.Plan;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Rows for text COPY, used when a column's type has no faithful binary form. */
final class TextRowWriter implements RowWriter {
  private final Plan plan;

  TextRowWriter(Plan plan) {
    this.plan = plan;
  }

  @Override
  public @Nullable RowFault write(
      CsvScanner record, int row, RowBuffer out, DeferredValues deferred) {
    int rowStart = out.size();
    for (int i = 0; i < plan.outputs().size(); i++) {
      Plan.Output output = plan.outputs().get(i);
      Column column = output.column();
      byte[] in = record.buffer(output.field());
      int start = record.start(output.field());
      int end = record.end(output.field());
      if (output.nulls().matches(in, start, end, record.quoted(output.field()))) {
        escaped('N', out);
      } else if (!Spelling.needsCheck(column.type()) && Utf8.isText(in, start, end)) {
        value(in, start, end, out);
      } else {
        Spelling spelling = Spelling.prepare(column.type(), plan.target().rules(), in, start, end);
        if (spelling instanceof Spelling.Refused refused) {
          return new RowFault(row, rowStart, record.line(), column.name(), refused.message());
        }
        byte[] text = ((Spelling.Ask) spelling).text().getBytes(StandardCharsets.UTF_8);
        value(text, 0, text.length, out);
      }
      out.putByte((byte) (i + 1 < plan.outputs().size() ? '\t' : '\n'));
    }
    return null;
  }

  private static void value(byte[] in, int start, int end, RowBuffer out) {
    for (int i = start; i < end; i++) {
      switch (in[i]) {
        case '\\' -> escaped('\\', out);
        case '\n' -> escaped('n', out);
        case '\r' -> escaped('r', out);
        case '\t' -> escaped('t', out);
        default -> out.putByte(in[i]);
      }
    }
  }

  private static void escaped(char letter, RowBuffer out) {
    out.putByte((byte) '\\');
    out.putByte((byte) letter);
  }
}

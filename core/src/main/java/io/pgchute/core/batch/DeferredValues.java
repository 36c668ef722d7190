package io.pgchute.core.batch;

import io.pgchute.core.db.Column;
import io.pgchute.core.encode.Converted;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one chunk that the encoders were not sure of. Invariant 5, same values as COPY: the
 * server converts them, one query per column, and they are spliced into the gaps left for them.
 */
final class DeferredValues {
  private static final byte[] UNANSWERED = {};

  private static final class Gap {
    private final int output;
    private final int position;
    private final String text;
    private final RowFault place;
    private byte[] value = UNANSWERED;

    Gap(int output, int position, String text, RowFault place) {
      this.output = output;
      this.position = position;
      this.text = text;
      this.place = place;
    }
  }

  private final List<Gap> gaps = new ArrayList<>();

  void add(int output, int position, String text, RowFault place) {
    gaps.add(new Gap(output, position, text, place));
  }

  boolean isEmpty() {
    return gaps.isEmpty();
  }

  /** Asks the server, and returns the first refusal in file order (invariant 6). */
  @Nullable RowFault convert(Plan plan, Conversions conversions) {
    List<List<Gap>> byOutput = new ArrayList<>();
    plan.outputs().forEach(output -> byOutput.add(new ArrayList<>()));
    gaps.forEach(gap -> byOutput.get(gap.output).add(gap));
    RowFault first = null;
    for (int output = 0; output < byOutput.size(); output++) {
      int rows = first == null ? Integer.MAX_VALUE : first.row();
      List<Gap> asked = byOutput.get(output).stream().filter(g -> g.place.row() < rows).toList();
      if (asked.isEmpty()) {
        continue;
      }
      Column column = plan.outputs().get(output).column();
      List<String> texts = asked.stream().map(gap -> gap.text).toList();
      List<Converted> answers = conversions.convert(plan.target().rules(), column.type(), texts);
      for (int i = 0; i < answers.size(); i++) {
        if (answers.get(i) instanceof Converted.Value value) {
          asked.get(i).value = value.binary();
        } else if (answers.get(i) instanceof Converted.Refused refused) {
          RowFault at = asked.get(i).place;
          first = new RowFault(at.row(), at.start(), at.line(), column.name(), refused.message());
        }
      }
    }
    return first;
  }

  /** The first {@code rows} rows, which end at {@code end}, with their gaps filled. */
  RowBuffer splice(RowBuffer in, int rows, int end) {
    List<Gap> kept = gaps.stream().filter(gap -> gap.place.row() < rows).toList();
    int added = kept.stream().mapToInt(gap -> Integer.BYTES + gap.value.length).sum();
    RowBuffer out = new RowBuffer(end + added);
    int copied = 0;
    for (Gap gap : kept) {
      out.putBytes(in.array(), copied, gap.position);
      out.putInt(gap.value.length);
      out.putBytes(gap.value, 0, gap.value.length);
      copied = gap.position;
    }
    out.putBytes(in.array(), copied, end);
    return out;
  }
}

package io.pgchute.core.batch;

import io.pgchute.core.format.Format;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;

/** Checks whether the rows of a COPY binary chunk can be its batch as they are, with no copy. */
final class PassedRows {
  private final int[] notNull;

  PassedRows(Plan plan) {
    List<Plan.Output> outputs = plan.outputs();
    this.notNull =
        IntStream.range(0, outputs.size())
            .filter(i -> plan.checksNulls() && outputs.get(i).column().notNull())
            .toArray();
  }

  /** Whether COPY takes every field of the file, and nothing else. */
  static boolean arePossible(Plan plan) {
    return plan.head().format() == Format.BINARY
        && plan.outputs().size() == plan.mapping().fields().size()
        && plan.constants().length == 0;
  }

  /** Reads on until a record is bad, and says whether none was. */
  boolean areGood(RecordScanner records) {
    while (records.next()) {
      if (records.defect() != null) {
        return false;
      }
      for (int field : notNull) {
        if (!records.quoted(field)) {
          return false;
        }
      }
    }
    return true;
  }
}

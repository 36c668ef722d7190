package io.pgchute.core.batch;

import io.pgchute.core.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * Why a record cannot be stored.
 *
 * @param fatal whether it shows that other rows are wrong too, so that no allowance covers it
 */
record RowFault(@Nullable String column, String message, boolean fatal) {
  RowFault(@Nullable String column, String message) {
    this(column, message, false);
  }

  /** A bad value. One that {@code --set} gives is bad in every row. */
  static RowFault of(Plan.Output output, String message) {
    boolean constant = output.constant() != null;
    return new RowFault(output.column().name(), (constant ? "--set: " : "") + message, constant);
  }

  static RowFault ofNull(Plan.Output output) {
    return of(output, "The value is NULL, but the column is NOT NULL.");
  }
}

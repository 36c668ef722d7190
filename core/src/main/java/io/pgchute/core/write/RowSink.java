package io.pgchute.core.write;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.LoadException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** Where a load's rows go, within the caller's transaction. */
public interface RowSink {
  /** Takes the next batch in file order. */
  void write(Plan plan, Batch batch) throws SQLException;

  /**
   * The same, and may run {@code release}, once and on any thread, when it will never read the
   * batch's rows again. Other rows are then written over them.
   */
  default void write(Plan plan, Batch batch, Runnable release) throws SQLException {
    write(plan, batch);
  }

  /**
   * Ends the writing, and returns how many rows are stored, or in a dry run would be.
   *
   * @param most once it has refused more rows than this, it may stop without storing any
   * @param refused takes the rows that the server refuses, in file order
   */
  long finish(long most, Consumer<Reject> refused) throws SQLException;

  /** The same, with what a sink that {@link #judges} needs. */
  default long finish(long most, Consumer<Reject> refused, Hearing hearing) throws SQLException {
    return finish(most, refused);
  }

  /** Whether it decides itself where the input ends, and so wants rows beyond the limit. */
  default boolean judges() {
    return false;
  }

  /**
   * Ends the writing after a fault in the input, and returns the fault that comes first in the
   * file: the server may have refused one of the rows before it (invariant 6).
   */
  LoadException firstOf(LoadException fault);

  /** How many rows lost to another with their key, once it has finished. Its notes say so. */
  default long passedOver() {
    return 0;
  }

  /** How many of the stored rows were updates of the table's own, once it has finished. */
  default long updated() {
    return 0;
  }

  /** The fallbacks that it took, once it has finished. */
  default List<String> notes() {
    return List.of();
  }
}

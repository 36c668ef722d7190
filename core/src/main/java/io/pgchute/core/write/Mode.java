package io.pgchute.core.write;

import java.sql.SQLException;
import java.util.Set;

/** What one run of a load does to its table, around the rows. Its methods are called in order. */
public interface Mode extends AutoCloseable {
  /**
   * What went into the sink.
   *
   * @param rows how many it stored
   * @param columns those that the input fills
   */
  record Written(long rows, Set<String> columns) {}

  /** Refuses what it cannot do, makes the table ready, and says where the rows go. */
  RowSink open() throws SQLException;

  /**
   * Does all that is left before the ledger row is completed and committed. It is called only if
   * the rows match the seal, the rejects are within the allowance, and the load is no duplicate.
   */
  void complete(Written written) throws SQLException;

  /** Called once the ledger row has committed. */
  default void committed() throws SQLException {}

  /** Lets go of what it holds, whatever the outcome. The load's own connection is closed by now. */
  @Override
  default void close() {}
}

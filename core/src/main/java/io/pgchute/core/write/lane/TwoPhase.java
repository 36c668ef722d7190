package io.pgchute.core.write.lane;

import io.pgchute.core.connection.SqlErrors;
import io.pgchute.core.db.Sql;
import io.pgchute.core.leftover.Leftovers;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.Transactions;
import java.sql.SQLException;
import java.util.List;

/** Makes the lanes' transactions commit if, and only if, the load's own does. */
public final class TwoPhase {
  private static final String PREPARED =
      "select pg_catalog.count(*) = ? from pg_catalog.pg_prepared_xacts where gid = any (?::text[])";

  private final LoadTransaction tx;
  private final Lanes lanes;
  private List<String> names = List.of();

  public TwoPhase(LoadTransaction tx, Lanes lanes) {
    this.tx = tx;
    this.lanes = lanes;
  }

  /**
   * Checks deferred constraints while no lane has prepared, so that a refusal is as on one lane.
   */
  public void checkDeferred() {
    lanes.onAll(
        lane -> {
          try {
            Sql.execute(lane.connection(), "set constraints all immediate");
          } catch (SQLException e) {
            throw Transactions.deferredFailure(e, tx.files());
          }
        });
  }

  /** Prepares those lanes. The others must have written nothing. */
  public void prepare(List<Integer> used) throws SQLException {
    names = used.stream().map(this::name).toList();
    lanes.watch().expectPrepared();
    lanes.onAll(
        lane -> {
          if (used.contains(lane.number())) {
            prepare(lane);
          }
        });
    // In a transaction that has failed, PREPARE rolls back and reports no error.
    if (!Sql.test(tx.connection(), PREPARED, names.size(), names.toArray(String[]::new))) {
      throw LaneWatch.rerun("a lane's prepared transaction was gone");
    }
    lanes.watch().close();
  }

  /** Once the load's own transaction has committed. Its connection is left in autocommit mode. */
  public void commit() throws SQLException {
    tx.connection().setAutoCommit(true);
    for (String name : names) {
      Leftovers.commit(tx.connection(), lanes.token(), name);
    }
    lanes.settled();
  }

  private void prepare(Lane lane) throws SQLException {
    try {
      Sql.execute(lane.connection(), "prepare transaction '" + name(lane.number()) + "'");
    } catch (SQLException e) {
      LoadException refusal = SqlErrors.translate(e);
      if (refusal.code().isOutage()) {
        throw e;
      }
      String why = "A lane could not prepare its transaction: " + refusal.problem().message();
      throw new Rerun(
          "Ran again on one lane. " + why,
          new LoadException(refusal.code(), why + " Use --lanes 1.", e));
    }
  }

  private String name(int lane) {
    return lanes.token().preparedName(tx.table().oid(), lane);
  }
}

package io.pgchute.core.write.mode;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Sql;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Rerun;
import io.pgchute.core.write.lane.LaneCount;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** What keeps a load that appends from having several lanes. */
public final class LaneLimits {
  // Bit 4 of tgtype is "on insert". A trigger that is part of a constraint is the server's own.
  private static final String TABLE =
      Catalog.TREE
          + """
          select exists (select from tree join pg_catalog.pg_class using (oid)
                         where relkind not in ('r', 'p')),
                 exists (select from tree join pg_catalog.pg_trigger on tgrelid = tree.oid
                         where (not tgisinternal or tgconstraint = 0)
                           and tgenabled <> 'D' and tgtype & 4 = 4),
                 exists (select from tree join pg_catalog.pg_index on indrelid = tree.oid
                         where indisunique or indisexclusion)
          """;

  private LaneLimits() {}

  /** Why the load's options rule lanes out, in any mode. */
  public static Optional<String> ofOptions(LoadTransaction tx) {
    if (tx.company().isSeveral()) {
      return Optional.of("several tables are written in one transaction");
    }
    return switch (tx.mode()) {
      case APPEND -> ofAppend(tx).or(() -> ofCreation(tx)).or(() -> ofStage(tx));
      case SWAP, SWAP_PARTITIONS -> ofCreation(tx).or(() -> ofStage(tx));
      case REPLACE, UPSERT, IGNORE ->
          Optional.of(
              "--mode "
                  + tx.mode().label()
                  + " works in one transaction, and each lane would be another");
    };
  }

  /** How many lanes the load's options allow. */
  public static LaneCount byOptions(LoadTransaction tx) {
    LaneCount asked = LaneCount.of(tx);
    return ofOptions(tx).map(why -> asked.atMost(1, why)).orElse(asked);
  }

  /** How many lanes may append to the table. */
  static LaneCount count(LoadTransaction tx) throws SQLException {
    LaneCount count = byOptions(tx);
    if (!count.isSeveral()) {
      return count;
    }
    Connection connection = tx.connection();
    boolean pipe = tx.rerun() == Rerun.Chance.IMPOSSIBLE;
    Sql.Row<LaneCount> reader =
        row ->
            count
                .oneIf(row.getBoolean(1), "the rows go to a view or a foreign table")
                .oneIf(
                    row.getBoolean(2),
                    "the table has triggers, which would not see the other lanes' rows")
                .oneIf(
                    row.getBoolean(3) && pipe,
                    "two lanes could get the same key, and a pipe cannot be read again");
    return Sql.first(connection, TABLE, reader, tx.table().oid())
        .orElseThrow()
        .oneIf(
            Catalog.needsOneStatement(connection, tx.table()),
            "the table has a foreign key to itself")
        .withinPreparedSlots(connection);
  }

  private static Optional<String> ofAppend(LoadTransaction tx) {
    String indexes = tx.spec().get(Option.INDEXES);
    if (!tx.recorded()) {
      return Optional.of("there is no ledger to hold the decision to commit them");
    }
    if (!tx.spec().all(Option.DELETE_MATCHING).isEmpty()) {
      return Optional.of("the new rows must be stored in the transaction of --delete-matching");
    }
    return indexes.equals("rebuild") || indexes.equals("drop")
        ? Optional.of("--indexes " + indexes + " locks the table against other connections")
        : Optional.empty();
  }

  private static Optional<String> ofCreation(LoadTransaction tx) {
    return Optional.ofNullable(
        tx.isNew() ? "the table is created in the load's transaction" : null);
  }

  private static Optional<String> ofStage(LoadTransaction tx) {
    if (tx.staging().filter() != null) {
      return Optional.of("--filter takes the rows in file order");
    }
    return tx.staging().needed()
        ? Optional.of("under --max-rejects, the rows are checked together in a temporary table")
        : Optional.empty();
  }
}

package io.pgchute.core.write.lane;

import io.pgchute.core.db.Sql;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.LoadTransaction;
import io.pgchute.core.write.Report;
import io.pgchute.core.write.Rerun;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * How many lanes a load may have, and why no more.
 *
 * @param why the reason for the lowest limit so far, as a clause
 */
public record LaneCount(int asked, int allowed, String why) {
  private static final String SLOTS =
      """
      select pg_catalog.current_setting('max_prepared_transactions')::int, pg_catalog.count(*)
      from pg_catalog.pg_prepared_xacts
      """;

  /** A dry run ignores {@code --lanes}, and a second run has said already why it has one. */
  public static LaneCount of(LoadTransaction tx) {
    int asked = isPlain(tx) ? 1 : Integer.parseInt(tx.spec().get(Option.LANES));
    int most = tx.permit().mostLanes();
    return new LaneCount(asked, asked, "").atMost(most, "the connector's lanes.max is " + most);
  }

  /** Whether the load asks for one lane, and would be let ask for more. */
  public static boolean couldBeRaised(LoadTransaction tx) {
    return !isPlain(tx) && of(tx).asked() == 1 && tx.permit().mostLanes() > 1;
  }

  public boolean isSeveral() {
    return allowed > 1;
  }

  /** The reason is a clause, such as "the table has triggers". */
  public LaneCount atMost(int most, String reason) {
    int lanes = Math.max(1, most);
    return lanes < allowed ? new LaneCount(asked, lanes, reason) : this;
  }

  public LaneCount oneIf(boolean condition, String reason) {
    return condition ? atMost(1, reason) : this;
  }

  /** For lanes that will each prepare a transaction. */
  public LaneCount withinPreparedSlots(Connection connection) throws SQLException {
    Sql.Row<LaneCount> reader =
        row -> {
          int slots = row.getInt(1);
          int used = row.getInt(2);
          String inUse = used == 0 ? "" : ", with " + used + " in use";
          return atMost(slots - used, "the server's max_prepared_transactions is " + slots + inUse);
        };
    return isSeveral() ? Sql.first(connection, SLOTS, reader).orElseThrow() : this;
  }

  /** Adds the one note that says why, if there are fewer than were asked for. */
  public void explain(Report report) {
    if (allowed < asked) {
      String lanes = isSeveral() ? allowed + " lanes" : "one lane";
      report.fallback("Used " + lanes + ", not " + asked + ": " + why + ".");
    }
  }

  private static boolean isPlain(LoadTransaction tx) {
    return tx.isDryRun() || tx.rerun() == Rerun.Chance.TAKEN;
  }
}

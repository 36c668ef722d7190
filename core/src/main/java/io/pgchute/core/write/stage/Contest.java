package io.pgchute.core.write.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.db.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;

/**
 * Decides among the rows of one load that cannot all be stored: the first in file order wins, if it
 * is good (invariant 6). With several keys no query can say that, since a row that loses on one key
 * frees its others. So the rivals, usually few, are inserted in order into a stand-in.
 */
final class Contest {
  private static final String RIVALS = "pg_temp.pgchute_rivals";

  /** Each replay reads the whole stage, so a file that is built to need many does not get them. */
  private static final int REPLAYS = 20;

  private final Server server;
  private final Refusals refusals;
  private final Rows rows;
  private final StandIn winners;
  private final Orphans orphans;

  Contest(Server server, Refusals refusals, Rows rows, List<Key> keys, Orphans orphans)
      throws SQLException {
    this.server = server;
    this.refusals = refusals;
    this.rows = rows;
    this.orphans = orphans;
    this.winners = StandIn.create(server, "pgchute_winners", rows, keys, false);
    server.execute("create table " + RIVALS + " (n bigint) on commit drop");
  }

  /** Refuses the losers, and the rows that referred to them. */
  void decide() throws SQLException {
    Connection connection = server.connection();
    for (int replays = 0; ; replays++) {
      Savepoint undecided = connection.setSavepoint();
      boolean anyLost = refuseLosers();
      boolean anyOrphan = orphans.find();
      long wrongWinner = anyLost && anyOrphan && replays < REPLAYS ? firstOrphanThatWon() : 0;
      if (wrongWinner == 0) {
        if (anyOrphan) {
          refusals.refuse(rows.stage(), "table " + Orphans.TABLE);
        }
        connection.releaseSavepoint(undecided);
        return;
      }
      // That row was not good, so those that it beat get another turn.
      String verdict =
          "select col, " + Refusals.REASON + " from " + Orphans.TABLE + " where n = " + wrongWinner;
      Sql.Row<String> values =
          row ->
              "values (%d, %s, %s)"
                  .formatted(
                      wrongWinner,
                      Sql.literal(row.getString(1)),
                      Sql.literal(new String(row.getBytes(2), UTF_8)));
      String kept = Sql.first(connection, verdict, values).orElseThrow();
      connection.rollback(undecided);
      connection.releaseSavepoint(undecided);
      refusals.refuse(rows.stage(), kept);
    }
  }

  private boolean refuseLosers() throws SQLException {
    long rivals = 0;
    for (Key key : winners.keys()) {
      rivals += server.update("insert into " + RIVALS + " " + key.rivals(rows));
    }
    if (rivals == 0) {
      return false;
    }
    String isRival = Stage.PLACE + " in (table " + RIVALS + ")";
    server.execute("analyze " + RIVALS);
    server.execute(winners.insert(isRival) + " order by 1 on conflict do nothing");
    server.execute("analyze " + winners.name() + " (" + Stage.PLACE + ")");
    server.execute(
        "delete from " + RIVALS + " r using " + winners.name() + " where r.n = " + Stage.PLACE);
    String losers = "(select * from " + rows.from() + " where " + isRival + ") " + Rows.ALIAS;
    long lost = 0;
    for (Key key : winners.keys()) {
      for (String verdicts : key.againstEarlier(losers, winners.name())) {
        lost += refusals.refuse(rows.stage(), verdicts);
      }
    }
    return lost > 0;
  }

  /** Its place, or 0. */
  private long firstOrphanThatWon() throws SQLException {
    return server.number(
        "select pg_catalog.min(n) from %s where n in (select %s from %s) and n < (select pg_catalog.max(n) from %s)"
            .formatted(Orphans.TABLE, Stage.PLACE, winners.name(), RIVALS));
  }
}

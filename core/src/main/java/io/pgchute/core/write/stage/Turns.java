package io.pgchute.core.write.stage;

import java.sql.SQLException;

/**
 * Leaves one row for each key on the stage: the last for {@code upsert} and the first for {@code
 * ignore} (invariant 6). The others wait, in case the server refuses that one.
 */
final class Turns {
  private static final String ORDER = "pg_temp.pgchute_turns";
  private static final String WAITING = "pg_temp.pgchute_waiting";

  private static final String SET_ASIDE =
      """
      analyze %1$s;
      create table %2$s (like %3$s) on commit drop;
      with losers as (delete from %3$s s using %1$s t where s.%4$s = t.next returning s.*)
      insert into %2$s select * from losers""";

  private static final String CALL =
      """
      with due as (delete from %2$s where %4$s in (select t.next from %1$s t join %5$s r using (n))
                   returning *),
           stored as (delete from %3$s)
      insert into %3$s select * from due""";

  private final Server server;
  private final Stage stage;
  private long waiting;

  Turns(Server server, Stage stage, MergeKey key) throws SQLException {
    this.server = server;
    this.stage = stage;
    if (isPlainlyDistinct(server, stage, key)) {
      return;
    }
    this.waiting =
        server.update(
            """
            create temp table %1$s on commit drop as select * from (
              select %2$s as n, pg_catalog.%3$s(%2$s) over (partition by %4$s order by %2$s) as next
              from %5$s s where %6$s) turns where next is not null"""
                .formatted(
                    ORDER,
                    Stage.PLACE,
                    key.updates() ? "lag" : "lead",
                    key.grouping(),
                    stage.name(),
                    key.isComplete()));
    if (waiting > 0) {
      server.execute(SET_ASIDE.formatted(ORDER, WAITING, stage.name(), Stage.PLACE));
    }
  }

  /** The server sorts one column by itself in a quarter of the time. */
  private static boolean isPlainlyDistinct(Server server, Stage stage, MergeKey key)
      throws SQLException {
    String repeats = "select pg_catalog.count(*) - pg_catalog.count(distinct %s) from %s s";
    return key.fields().size() == 1
        && server.number(repeats.formatted(key.grouping(), stage.name())) == 0;
  }

  /** How many rows have had no turn. */
  long waiting() {
    return waiting;
  }

  /** Stages the rows next in line after those that were refused, and says whether there are any. */
  boolean next() throws SQLException {
    if (waiting == 0) {
      return false;
    }
    long due =
        server.update(CALL.formatted(ORDER, WAITING, stage.name(), Stage.PLACE, Refusals.REFUSED));
    waiting -= due;
    return due > 0;
  }
}

package io.pgchute.core.write.stage;

import io.pgchute.core.db.Sql;
import io.pgchute.core.write.Premise;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Judges a merge's rows by the table's other unique and exclusion keys, as if they were applied one
 * by one in file order. A row never clashes with the one that it replaces, and may take a value
 * that an earlier row gave up. Queries find the few keys that are involved with another, and only
 * their rows are played through.
 */
final class Clashes {
  /** Each row's key, and as {@code g} the first place that has it. */
  private static final String MEMBERS = "pg_temp.pgchute_members";

  /** Rows that want a value of the table; {@code holder} is its row's g, if the load has that. */
  private static final String TAKERS = "pg_temp.pgchute_takers";

  private static final String INVOLVED = "pg_temp.pgchute_involved";
  private static final String SETTLED = "pg_temp.pgchute_settled";
  private static final String WANTED = "pg_temp.pgchute_wanted_";
  private static final String WON = "pg_temp.pgchute_won_";

  // A deferrable key lets two rows trade values, so there a holder counts as gone from the start.
  private static final String PLAY =
      """
      #variable_conflict use_column
      declare
        pgchute_n bigint; pgchute_g bigint;
        pgchute_scans text := pg_catalog.current_setting('enable_seqscan');
      begin
        for pgchute_n, pgchute_g in select n, g from %1$s where g in (table %2$s) order by n loop
          set local enable_seqscan = off;
          continue when %3$s and exists (select from %4$s where g = pgchute_g);
          insert into %5$s select n, col, reason from %6$s t
          where n = pgchute_n and (holder is null
                                   or not (waits or exists (select from %4$s where g = t.holder)));
          continue when found;
          %7$s
          insert into %4$s values (pgchute_g) on conflict do nothing;
        end loop;
        perform pg_catalog.set_config('enable_seqscan', pgchute_scans, true);
      end""";

  private final Server server;
  private final Refusals refusals;
  private final Rows rows;
  private final MergeKey key;
  private final Premise premise;
  private final List<Key> others = new ArrayList<>();
  private final List<String> tables = new ArrayList<>();
  private long takers;

  Clashes(Server server, Refusals refusals, Rows rows, MergeKey key, Premise premise) {
    this.server = server;
    this.refusals = refusals;
    this.rows = rows;
    this.key = key;
    this.premise = premise;
  }

  /** Takes on a key, unless the role cannot read what the table holds of it. */
  boolean add(Key other) throws SQLException {
    return other.readable() && server.canRun(held(other)) && others.add(other);
  }

  /** Refuses the rows that clash, and says whether there were any. */
  boolean refuse() throws SQLException {
    takers = 0;
    if (!mayClash()) {
      return false;
    }
    for (String table : tables) {
      server.execute("drop table " + table);
    }
    tables.clear();
    if (!findInvolved()) {
      return false;
    }
    StringBuilder probes = new StringBuilder();
    StringBuilder moves = new StringBuilder();
    for (int i = 0; i < others.size(); i++) {
      prepare(others.get(i), WANTED + i, WON + i, probes, moves);
    }
    create(SETTLED, "select g from " + MEMBERS + " limit 0");
    server.execute(
        "create unique index on " + SETTLED + " (g); create index on " + TAKERS + " (n)");
    String block =
        PLAY.formatted(
            MEMBERS,
            INVOLVED,
            !key.updates(),
            SETTLED,
            Refusals.VERDICTS,
            TAKERS,
            probes.append(moves));
    server.execute("do " + Sql.literal(block));
    return refusals.settleAny(rows.stage());
  }

  /**
   * Selects the places of the updates that hand a value from one row of the table to another. No
   * single statement is sure to make them in an order that works.
   */
  Optional<String> handovers() {
    return takers == 0
        ? Optional.empty()
        : Optional.of(
            """
            select s.n from %1$s s, %2$s where %3$s and s.g in (
              select pg_catalog.unnest(array[g, holder]) from %4$s
              where not waits and n in (select %5$s from %6$s))"""
                .formatted(
                    MEMBERS,
                    key.held(List.of(), premise),
                    key.matchesHeld(),
                    TAKERS,
                    Stage.PLACE,
                    rows.stage().name()));
  }

  /** A test that the usual load passes, at a fraction of the cost of telling its keys apart. */
  private boolean mayClash() throws SQLException {
    String slots =
        Server.joined(key.fields(), ", ", field -> field.quoted() + " as " + field.slot());
    for (Key other : others) {
      if (other.kind() == Key.Kind.EXCLUSION || server.number(other.repeats(rows)) > 0) {
        return true;
      }
      for (String clash : other.clashConditions()) {
        String taking =
            "select pg_catalog.count(*) from (%s) e, lateral (select e.*) s, (%s) held where %s and (%s) is not true"
                .formatted(
                    other.entries(rows.from(), slots), held(other), clash, key.matchesHeld());
        if (server.number(taking) > 0) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean findInvolved() throws SQLException {
    create(
        MEMBERS,
        """
        select %1$s as n, %2$s,
               case when %3$s then pg_catalog.min(%1$s) over (partition by %4$s) else %1$s end as g
        from %5$s s"""
            .formatted(
                Stage.PLACE, key.slots(), key.isComplete(), key.grouping(), rows.stage().name()));
    List<String> taking = new ArrayList<>();
    List<String> involved = new ArrayList<>(List.of("select g from " + TAKERS));
    involved.add("select holder from " + TAKERS + " where holder is not null");
    for (Key other : others) {
      for (String clash : other.clashConditions()) {
        taking.add(
            """
            select %s, e.g, s.g as holder, %s as waits from (%s) e join (%s) held on %s
            left join %s s on s.n = s.g and %s where s.g is distinct from e.g"""
                .formatted(
                    other.verdict("a row of the table"),
                    other.deferrable(),
                    wanted(other),
                    held(other),
                    clash,
                    MEMBERS,
                    key.matchesHeld()));
      }
      involved.add(other.sharers(wanted(other), "g"));
    }
    takers = create(TAKERS, String.join(" union all ", taking));
    return create(INVOLVED, String.join(" union ", involved)) > 0;
  }

  /** Adds the statements that test a row against those before it, and that let it join them. */
  private void prepare(
      Key other, String wanted, String won, StringBuilder probes, StringBuilder moves)
      throws SQLException {
    create(wanted, wanted(other) + " where g in (table " + INVOLVED + ")");
    create(won, "table " + wanted + " limit 0");
    server.execute(
        "create index on %s (n); create index on %s (g); %s"
            .formatted(wanted, won, other.indexEntries(won)));
    for (String clash : other.clashConditions()) {
      probes.append(
          """
          insert into %s select %s from %s e
          where e.n = pgchute_n and exists (select from %s held where held.g <> e.g and %s offset 0);
          continue when found;
          """
              .formatted(
                  Refusals.VERDICTS,
                  other.verdict("an earlier row of the load"),
                  wanted,
                  won,
                  clash));
    }
    moves.append(
        "delete from %1$s where g = pgchute_g; insert into %1$s select * from %2$s where n = pgchute_n;"
            .formatted(won, wanted));
  }

  private String wanted(Key other) {
    return "select e.*, g from (%s) e join %s using (n)"
        .formatted(other.entries(rows.from()), MEMBERS);
  }

  private String held(Key other) {
    return other.held(MergeKey.selected(key.fields()), premise.staying());
  }

  private long create(String table, String query) throws SQLException {
    long count = server.update("create temp table " + table + " on commit drop as " + query);
    tables.add(table);
    if (count > 0) {
      server.execute("analyze " + table);
    }
    return count;
  }
}

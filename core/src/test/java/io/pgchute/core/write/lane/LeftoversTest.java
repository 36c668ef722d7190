package io.pgchute.core.write.lane;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.db.TableName;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.Ledger;
import io.pgchute.core.leftover.Leftover;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Route;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a process that was killed leaves, made by hand. */
class LeftoversTest extends WithLanes {
  private final UUID id = UUID.randomUUID();
  private final Route direct = routeOf(LOADER.uri());

  @BeforeEach
  void createTable() {
    own("create table t (id int, v text)");
    direct.check();
  }

  @ParameterizedTest
  @ValueSource(strings = {"status", "cancel", "the same load", "another load", "start"})
  void committedRunsLanesAreCommittedBy(String way) throws Exception {
    try (Connection run = claimed()) {
      leave(run, LOADER.name());
      commit(run);
    }
    assertThat(direct.leftovers())
        .extracting(Leftover::remedy)
        .containsExactly(Leftover.Remedy.COMMIT, Leftover.Remedy.DROP);
    own("create table u (id int, v text)");
    switch (way) {
      case "status" -> assertCommitted(direct.status(id).orElseThrow());
      case "cancel" -> assertCommitted(direct.cancel(id));
      case "the same load" ->
          assertCommitted(direct.load(loadOf(id, numbered(3)), Progress.Listener.NONE));
      case "another load" -> assertCommitted(load(numbered(1), "table=u").result());
      default -> direct.check();
    }
    assertThat(rows()).containsExactly("1|lane");
    assertThat(direct.leftovers()).isEmpty();
  }

  @Test
  void liveRunIsLeftAloneAndAnEndedOneIsRemoved() throws Exception {
    try (Connection run = claimed()) {
      leave(run, LOADER.name());
      direct.check();
      assertThat(direct.leftovers()).isEmpty();
      assertThat(DB.rows(PREPARED)).hasSize(1);
      assertThat(stagingTables()).hasSize(1);
      run.rollback();
    }
    assertThat(direct.leftovers()).hasSize(2);
    direct.check();
    assertThat(rows()).isEmpty();
    assertThat(stagingTables()).isEmpty();
  }

  @Test
  void onlyTheRunThatCommittedCounts() throws Exception {
    try (Connection run = claimed()) {
      leave(run, LOADER.name());
      run.rollback();
    }
    try (Connection run = claimed()) {
      commit(run);
    }
    assertCommitted(direct.status(id).orElseThrow());
    assertThat(rows()).isEmpty();
  }

  @Test
  void prunedLedgerLosesNoRows() throws SQLException {
    try (Connection run = claimed()) {
      leave(run, LOADER.name());
      commit(run);
    }
    DB.execute("delete from pgchute.loads");
    direct.check();
    assertThat(rows()).containsExactly("1|lane");
  }

  @Test
  void usersTablesAndTransactionsAreNeverTakenForLeftovers() throws SQLException {
    RunToken token;
    try (Connection run = claimed()) {
      token = leave(run, LOADER.name());
      run.rollback();
    }
    String unmarked = token.stagingTable("public", 1).sql();
    own("create table " + unmarked + " (id int)");
    own(
        "alter table "
            + token.stagingTable("public", 0).sql()
            + " rename to "
            + token.stagingTable("public", 2).name());
    try (Connection other = holding("set local role " + LOADER.name())) {
      Sql.execute(other, "prepare transaction 'pgchute_mine'");
    }
    direct.check();
    assertThat(stagingTables()).hasSize(2);
    assertThat(DB.rows(PREPARED)).containsExactly("pgchute_mine");
    DB.execute("rollback prepared 'pgchute_mine'");
  }

  @Test
  void stagingTableThatCameWithADumpIsDropped() throws SQLException {
    try (Connection lane = holding("set local role " + LOADER.name())) {
      stage(lane, new RunToken(id, 1L << 40));
    }
    direct.check();
    assertThat(stagingTables()).isEmpty();
  }

  @Test
  void anotherRolesCommittedRowsStopALoadIntoTheirTableOnly() throws Exception {
    try (Connection run = claimed()) {
      leave(run, DB.user());
      commit(run);
    }
    assertThat(load(numbered(1), "lock-timeout=0s").failure(ErrorCode.LOCKED))
        .contains(id.toString(), "not yet visible", DB.user(), "commit prepared '");
    assertThat(direct.status(id).orElseThrow().notes())
        .hasSize(2)
        .allMatch(note -> note.startsWith("Leftover"));
    own("create table u (id int, v text)");
    assertCommitted(load(numbered(1), "table=u").result());

    FutureTask<Outcome> waiting = inBackground(() -> load("id,v\n2,later\n", "lock-timeout=1h"));
    awaitRows(1, "select from pg_locks where locktype = 'advisory'");
    routeOf(DB.uri()).check();
    assertCommitted(waiting.get().result());
    assertThat(rows()).containsExactly("1|lane", "2|later");
  }

  @Test
  void anotherRolesLocksAreNamed() throws SQLException {
    try (Connection run = claimed()) {
      leave(run, DB.user());
      run.rollback();
    }
    assertThat(load(numbered(1)).notes()).contains("rollback prepared '");
    assertThat(load(numbered(1), "mode=replace", "lock-timeout=0s").failure(ErrorCode.LOCKED))
        .contains("rollback prepared '");
    routeOf(DB.uri()).check();
    assertThat(rows()).containsExactly("1|v");
  }

  private Connection claimed() throws SQLException {
    Connection run = holding("select");
    assertThat(new Ledger(run).claim(Entry.unknown(id, null))).isEmpty();
    return run;
  }

  private void commit(Connection run) throws SQLException {
    new Ledger(run)
        .record(LoadResult.without(id, LoadState.COMMITTED, "public.t", List.of(), null), null);
    run.commit();
  }

  /** A staging table, and a prepared transaction that holds one row. */
  private RunToken leave(Connection run, String role) throws SQLException {
    RunToken token = RunToken.of(run, id);
    try (Connection lane = holding("set role " + Sql.quote(role))) {
      stage(lane, token);
      Sql.execute(lane, "insert into t values (1, 'lane')");
      long table = Sql.number(lane, "select 't'::regclass::oid");
      Sql.execute(lane, "prepare transaction '" + token.preparedName(table, 0) + "'");
    }
    return token;
  }

  private static void stage(Connection lane, RunToken token) throws SQLException {
    TableName staging = token.stagingTable("public", 0);
    Sql.execute(lane, "create table " + staging.sql() + " (like t)");
    RunToken.mark(lane, staging);
    lane.commit();
  }

  private static List<String> stagingTables() {
    return DB.rows("select relname from pg_class where relname like 'pgchute%'");
  }

  private static void assertCommitted(LoadResult result) {
    assertThat(result.state()).isEqualTo(LoadState.COMMITTED);
    assertThat(result.notes()).noneMatch(note -> note.startsWith("Leftover"));
  }
}

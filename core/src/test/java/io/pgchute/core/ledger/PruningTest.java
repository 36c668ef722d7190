package io.pgchute.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.db.Sql;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.leftover.RunToken;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.Option;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruningTest extends WithTable {
  private final DirectRoute route =
      DirectRoute.requiringLedger(Database.resolve(LOADER.uri(), Map.of()));

  @BeforeEach
  void startWithNoLedger() {
    DB.execute("drop schema if exists pgchute cascade");
    own("create table t (id int primary key, v text); create table u (id int, v text)");
  }

  @AfterEach
  void close() {
    route.close();
  }

  @ParameterizedTest
  @CsvSource({
    "force",
    "mode=replace",
    "mode=swap",
    "mode=upsert",
    "mode=ignore",
    "delete-matching=v=b"
  })
  void theSameIdAgainWritesNothing(String option) throws InterruptedException {
    Load load = file("1,a\n", option);
    run(load);
    DB.execute("update t set id = 2, v = 'b'");

    assertThat(prune().loads()).isOne();

    LoadResult again = run(load);
    assertThat(again.state()).isEqualTo(LoadState.COMMITTED);
    assertThat(again.notes()).containsExactly("Its details were pruned.");
    assertThat(rows()).containsExactly("2|b");
    assertThat(route.history(LoadFilter.latest(9))).isEmpty();
  }

  @Test
  void whatWasCancelledOrFailedStaysSo() throws InterruptedException {
    Load barred = file("1,a\n");
    route.cancel(barred.id());
    Load failed = file("secret,a\n", "header=none");
    run(failed);

    prune();

    assertThat(run(barred).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(run(failed).error().code()).isEqualTo(ErrorCode.BAD_ROW);
    assertThat(DB.rows("table pgchute.loads").toString()).doesNotContain("secret", ".csv");
    assertThat(rows()).isEmpty();
  }

  @Test
  void theSameFileAgainIsADuplicateAndStillWarnsOfALaterDeletion() throws InterruptedException {
    run(file("1,a\n"));
    run(file("2,b\n", "delete-matching=v=a"));

    prune();

    LoadResult again = run(file("1,a\n"));
    assertThat(again.state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(again.notes()).anyMatch(note -> note.startsWith("Rows have been removed since"));
  }

  @Test
  void aTableWhoseTriggerStoresItsRowsElsewhereKeepsItsFiles() throws InterruptedException {
    trigger("before insert on t for each row", "insert into u values (new.*); return null");
    run(file("1,a\n"));

    prune();

    assertThat(run(file("1,a\n")).state()).isEqualTo(LoadState.DUPLICATE);
  }

  @Test
  void aPlainDeleteKeepsTheFilesButNotTheIds() throws InterruptedException {
    Load appended = file("1,a\n", "table=u");
    Load forced = file("2,b\n", "table=u", "force");
    run(appended);
    run(forced);

    DB.execute("delete from pgchute.loads where finished_at < now()");

    assertThat(run(file("1,a\n", "table=u")).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(run(appended).state()).isEqualTo(LoadState.DUPLICATE);
    run(forced);
    assertThat(DB.rows("table u")).containsExactly("1|a", "2|b", "2|b");
  }

  @Test
  void takesOldLoadsInBatchesWithTheirRejectsAndADryRunCountsTheSame() throws InterruptedException {
    Load deleted = file("1,a\nx,b\n", ALL);
    run(deleted);
    run(file("2,a\nx,b\n", ALL));
    DB.execute(
        """
        delete from pgchute.loads where load_id = '%s';
        insert into pgchute.loads (load_id, table_name, mode, state, files, spec, started_at)
        select md5(n::text)::uuid, 't', 'append', 'committed', '[]', '{}', now() from generate_series(1, 2500) n;
        update pgchute.loads set finished_at = now() - interval '2 days'
        """
            .formatted(deleted.id()));
    Load recent = file("3,a\nx,b\n", ALL);
    run(recent);
    Instant yesterday = Instant.now().minus(Duration.ofDays(1));

    Pruning.Count foretold = route.prune(yesterday, true);
    assertThat(route.history(LoadFilter.latest(LoadFilter.NO_LIMIT))).hasSize(2502);
    assertThat(route.prune(yesterday, false))
        .isEqualTo(foretold)
        .extracting("loads", "rejectLogs")
        .containsExactly(2501L, 2L);

    assertThat(route.prune(yesterday, false)).isEqualTo(new Pruning.Count(0, 0, 0));
    assertThat(route.history(LoadFilter.latest(9))).hasSize(1);
    assertThat(DB.rows("select load_id from pgchute.rejects"))
        .containsExactly(recent.id().toString());
  }

  @Test
  void sparesALoadWithLeftoversAndWaitsForNoOther() throws Exception {
    Load left = file("1,a\n");
    Load held = file("2,a\n");
    run(left);
    run(held);
    run(file("3,a\n"));
    try (Connection other = DB.connect()) {
      other.setAutoCommit(false);
      String name = RunToken.of(other, left.id()).preparedName(0, 0);
      other.rollback();
      Sql.execute(
          other, "select from pgchute.loads where load_id = '" + held.id() + "' for update");
      DB.execute("begin; prepare transaction '" + name + "'");
      try {
        assertThat(prune().loads()).isOne();
      } finally {
        DB.execute("rollback prepared '" + name + "'");
      }
    }
    assertThat(prune().loads()).isEqualTo(2);
  }

  private Pruning.Count prune() {
    return route.prune(Instant.now().plusSeconds(60), false);
  }

  private LoadResult run(Load load) throws InterruptedException {
    return route.load(load, Progress.Listener.NONE);
  }

  private static Load file(String text, String... options) {
    Load load = loadOf(UUID.randomUUID(), List.of(text.getBytes(UTF_8)), options);
    return List.of(options).contains("force")
        ? load
        : new Load(load.id(), load.spec().without(Option.FORCE), load.sources());
  }
}

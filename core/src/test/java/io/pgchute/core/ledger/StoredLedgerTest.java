package io.pgchute.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.input.FileSource;
import io.pgchute.core.input.Source;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Profile;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release works on a ledger of format 1. A new format gets a dump of its own. */
class StoredLedgerTest extends WithLedger {
  private static final String SHAPE =
      """
      select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
      from information_schema.columns where table_schema = 'pgchute'
      union all select indexdef from pg_indexes where schemaname = 'pgchute'
      union all select max(version)::text from pgchute.format
      """;

  @TempDir Path folder;

  private static UUID id(int number) {
    return UUID.fromString("00000000-0000-4000-8000-00000000000" + number);
  }

  @BeforeEach
  void restoreTheDump() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("format-1.sql")) {
      db.execute(new String(in.readAllBytes(), UTF_8));
    }
  }

  private LoadResult stored(int number) throws SQLException {
    return new Ledger(session()).find(id(number)).orElseThrow();
  }

  private LoadResult load(UUID id, String text) throws Exception {
    Source file = FileSource.of(Files.writeString(folder.resolve("new.csv"), text), "new.csv");
    try (Route route = DirectRoute.requiringLedger(Database.resolve(db.uri(), Map.of()))) {
      Load load = new Load(id, LoadSpec.forTable("orders"), List.of(file));
      return route.load(load, Progress.Listener.NONE);
    }
  }

  @Test
  void committedLoad() throws SQLException {
    Map<String, Double> stages =
        Map.of(
            "read",
            0.098,
            "parse",
            0.003,
            "waitForBatches",
            0.22,
            "write",
            0.014,
            "transaction",
            0.565);
    assertThat(stored(1))
        .isEqualTo(
            new LoadResult(
                id(1),
                LoadState.COMMITTED,
                "public.orders",
                List.of("größe.csv"),
                new RowCounts(2, 0, 1),
                22,
                0.816,
                List.of("The delimiter is a semicolon.", "Skipped 1 empty row."),
                null,
                new Profile(stages, "read", Map.of("worker-0", 1L))));
  }

  @Test
  void loadsThatWroteNothing() throws SQLException {
    assertThat(stored(2))
        .returns(LoadState.DUPLICATE, LoadResult::state)
        .returns(List.of("again.csv"), LoadResult::files)
        .returns(RowCounts.NONE, LoadResult::rows);
    String message = "invalid input syntax for type integer: \"x\".";
    assertThat(stored(3))
        .returns(LoadState.FAILED, LoadResult::state)
        .returns(new Problem(ErrorCode.BAD_ROW, message, "bad.csv", 3L, "id"), LoadResult::error);
    Problem why = Problem.of(ErrorCode.CANCELLED, "The load was cancelled.");
    assertThat(List.of(stored(4), stored(5)))
        .containsExactly(
            LoadResult.without(id(4), LoadState.CANCELLED, "orders", List.of("late.csv"), why),
            LoadResult.without(id(5), LoadState.CANCELLED, "", List.of(), why));
  }

  @Test
  void itsIdsAndFilesAreNotLoadedAgainAndNewOnesAre() throws Exception {
    assertThat(load(id(1), "id,name\n7,x\n").rows().loaded()).isEqualTo(2);
    assertThat(load(id(4), "id,name\n8,x\n").state()).isEqualTo(LoadState.CANCELLED);
    assertThat(load(UUID.randomUUID(), "id;name\n1;Zoë\n\n2;Max\n").state())
        .isEqualTo(LoadState.DUPLICATE);
    assertThat(load(UUID.randomUUID(), "id,name\n9,x\n").state()).isEqualTo(LoadState.COMMITTED);

    assertThat(db.rows("select id from orders order by id")).containsExactly("1", "2", "9");
  }

  @Test
  void coordinatorGoesOnWhereTheLastOneStopped() throws SQLException {
    Lease.Holder holder = new Lease.Holder("east", "q1Sh-9_ISia_zwGINzRvyQ", UUID.randomUUID());

    Lease lease = Lease.take(session(), holder, true).orElseThrow();

    assertThat(List.of(lease.epoch(), lease.settledOffset())).containsExactly(3L, 42L);
    assertThat(lease.renew(43)).isTrue();
  }

  /** This fails when the tables change with no step that brings an older ledger up to them. */
  @Test
  void onceOpenedItHasTheTablesOfANewLedger() throws SQLException {
    session();
    List<String> opened = db.rows(SHAPE);
    db.execute("drop schema pgchute cascade");

    session();

    assertThat(opened).containsExactlyInAnyOrderElementsOf(db.rows(SHAPE));
  }
}

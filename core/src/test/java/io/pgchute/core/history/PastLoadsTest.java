package io.pgchute.core.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.connection.Database;
import io.pgchute.core.ledger.Entry;
import io.pgchute.core.ledger.LedgerSchema;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Route;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.write.Outcomes;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PastLoadsTest {
  private static final Instant START = Instant.parse("2026-03-04T00:00:00Z");

  /** A ledger in an encoding that lacks some of its names, for a role that may only read it. */
  private static final TestDatabase LEDGER =
      TestDatabase.create("encoding 'LATIN1' lc_collate 'C' lc_ctype 'C' template template0");

  private static Route reader;

  @BeforeAll
  static void record() throws SQLException {
    String[][] loads = {
      {"public.orders", "in/a.csv"},
      {"sales.orders", "b.csv.gz"},
      {"ORDERS", "xa.csv"},
      {"\"Shop\".\"Line.Items\"", "100% \"ü\\_.csv"},
      {"public.\"Orders\"", "a.csv/other"},
      {"public.\"表\"", "表.csv"},
      {"", "c.txt"}
    };
    try (Connection connection = Database.resolve(LEDGER.uri(), Map.of()).connect("test")) {
      LedgerSchema.require(connection);
      for (int i = 0; i < loads.length; i++) {
        List<String> files = List.of("first", loads[i][1]);
        Entry entry =
            new Entry(new UUID(0, i), LoadSpec.EMPTY, files, START.plusSeconds(i), null, null);
        LoadState state = i == 2 ? LoadState.FAILED : LoadState.COMMITTED;
        Outcomes.record(
            connection,
            entry,
            LoadResult.without(entry.id(), state, loads[i][0], files, null),
            null);
      }
    }
    TestDatabase.Role role = LEDGER.createRole();
    LEDGER.execute(
        "grant usage on schema pgchute to %1$s; grant select on pgchute.loads to %1$s; alter role %1$s set default_transaction_read_only = on"
            .formatted(role.name()));
    reader = DirectRoute.requiringLedger(Database.resolve(role.uri(), Map.of()));
  }

  @AfterAll
  static void drop() {
    reader.close();
    LEDGER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders              |                 | 9 | 012
          Orders              |                 | 9 | 0124
          "Orders"            |                 | 9 | 4
          public.orders       |                 | 9 | 02
          public.*            |                 | 9 | 045
          *.ord?rs            |                 | 2 | 12
          Shop."Line.Items"   |                 | 9 | 3
          表                  | ?.csv           | 9 | 5
          *                   |                 | 9 | 012345
          order               |                 | 9 | ''
                              | a.csv           | 1 | 0
                              | in/*            | 9 | 0
                              | *.csv           | 9 | 0235
                              | 100% "ü\\_.csv  | 9 | 3
                              | _.csv           | 9 | ''
                              |                 | 3 | 456
          """)
  void picksByTableAndFile(String table, String file, int limit, String picked) {
    assertThat(picked(new LoadFilter(table, file, null, null, Set.of(), limit))).isEqualTo(picked);
  }

  @Test
  void picksByStartAndState() {
    Instant since = START.plusSeconds(1);
    Instant until = START.plusSeconds(4);
    assertThat(picked(new LoadFilter(null, null, since, until, Set.of(), 9))).isEqualTo("123");
    assertThat(
            picked(new LoadFilter(null, null, since.plusNanos(1), until.plusNanos(1), Set.of(), 9)))
        .isEqualTo("234");
    assertThat(picked(new LoadFilter(null, null, null, null, Set.of(LoadState.FAILED), 1)))
        .isEqualTo("2");
    assertThat(picked(new LoadFilter(null, null, null, null, Set.of(LoadState.PENDING), 9)))
        .isEmpty();
  }

  @Test
  void aDatabaseWithNoLedgerHasNoLoadsAndGetsNoLedger() {
    try (TestDatabase empty = TestDatabase.create();
        DirectRoute route = DirectRoute.requiringLedger(Database.resolve(empty.uri(), Map.of()))) {
      assertThat(route.history(LoadFilter.latest(9))).isEmpty();
      assertThat(route.historyOf(UUID.randomUUID())).isEmpty();
      assertThat(route.prune(Instant.now(), false).loads()).isZero();
      assertThat(empty.rows("select 1 from pg_namespace where nspname = 'pgchute'")).isEmpty();
    }
  }

  @Test
  void aRoleThatLacksRightsIsToldWhich() {
    Database database = Database.resolve(LEDGER.createRole().uri(), Map.of());
    try (DirectRoute stranger = DirectRoute.requiringLedger(database)) {
      assertThatThrownBy(() -> stranger.history(LoadFilter.latest(1)))
          .hasMessageContaining("needs USAGE");
      assertThatThrownBy(() -> stranger.prune(Instant.now(), false))
          .hasMessageContaining("UPDATE and DELETE");
    }
  }

  private static String picked(LoadFilter filter) {
    return reader.history(filter).stream()
        .map(load -> Long.toString(load.result().loadId().getLeastSignificantBits()))
        .collect(Collectors.joining());
  }
}

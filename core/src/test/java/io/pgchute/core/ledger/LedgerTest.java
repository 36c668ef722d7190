package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Profile;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.Outcomes;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest extends WithLedger {
  private static final String AWKWARD = "it's \"%s\" \\u0041 \0\n'); -- ü 注文 😀";

  @ParameterizedTest
  @ValueSource(strings = {"UTF8", "LATIN1", "SQL_ASCII"})
  void outcomeComesBackAsItWasRecorded(String encoding) throws SQLException {
    Entry entry = entry(AWKWARD, "b.csv");
    LoadResult result =
        new LoadResult(
            entry.id(),
            LoadState.FAILED,
            "public.t",
            entry.files(),
            new RowCounts(5_000_000_000L, 2, 3),
            Long.MAX_VALUE,
            1.25,
            List.of(AWKWARD),
            new Problem(ErrorCode.BAD_ROW, AWKWARD, AWKWARD, 6_000_000_000L, AWKWARD),
            new Profile(Map.of("write", 0.5), "write", Map.of("task-0", 4L)));
    String options = "ENCODING '" + encoding + "' LOCALE 'C' TEMPLATE template0";
    try (TestDatabase other = TestDatabase.create(options)) {
      Connection session = connect(other.uri(), "test");
      LedgerSchema.require(session);

      Outcomes.record(session, entry, result, null);

      assertThat(new Ledger(session).find(entry.id())).contains(result);
      assertThat(other.value("select rows_read, started_at from pgchute.loads"))
          .isEqualTo("5000000005|2026-03-04 05:06:07.089+00");
    }
  }

  @Test
  void loadCancelledByItsIdAloneIsDescribedLater() throws SQLException {
    Entry entry = entry("a.csv");
    Outcomes.cancel(session(), Entry.unknown(entry.id(), null));

    LoadResult outcome = Outcomes.probe(session(), entry).orElseThrow();

    assertThat(outcome.state()).isEqualTo(LoadState.CANCELLED);
    assertThat(db.value("select table_name, files->0->>'name', spec from pgchute.loads"))
        .isEqualTo("t|a.csv|{\"table\":\"t\"}");
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void committedLoadDoesNotWaitToCorrectItsTime() throws SQLException {
    Connection session = session();
    LoadResult result = Outcomes.cancel(session, entry("a.csv")).timed(7, Profile.NONE);
    Connection holder = session();
    holder.setAutoCommit(false);
    Sql.execute(holder, "lock table pgchute.loads");

    assertThat(new Ledger(session).retime(result)).isFalse();

    holder.rollback();
    assertThat(new Ledger(session).retime(result)).isTrue();
    assertThat(db.value("select seconds from pgchute.loads")).isEqualTo("7");
  }
}

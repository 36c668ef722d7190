package io.pgchute.core.progress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewTest extends WithProgress {
  private static final String SIDE =
      " from pg_stat_activity where datname = current_database()"
          + " and application_name = 'pgchute:direct:progress'";

  @BeforeEach
  void createTable() {
    own("create table t (id int, v text)");
  }

  private static byte[] gzipped(int rows) throws IOException {
    Random random = new Random(1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      for (int row = 0; row < rows; row++) {
        out.write((row + "," + random.nextLong() + "x".repeat(80) + "\n").getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void compressedFileIsAsFarAsItsStoredBytesAndGoesWithItsCommit() throws IOException {
    byte[] file = gzipped(100_000);
    Tap tap = new Tap("a\n'\".csv.gz", file, file.length / 2, true);
    Running load = start(from(tap));

    RunningLoad row =
        awaitRow(load, it -> it.gauge().rows() > 40_000 && it.gauge().etaSeconds() != null);

    assertThat(List.of(row.table(), row.phase(), row.files()))
        .containsExactly("public.t", "writing", List.of(tap.name()));
    assertThat(row.gauge().totalBytes()).isEqualTo(file.length);
    assertThat(row.gauge().percent()).isBetween(40.0, 50.0);
    assertThat(row.gauge().rowsPerSecond()).isPositive();
    assertThat(row.gauge().etaSeconds())
        .isCloseTo(
            (file.length - row.gauge().bytes()) / row.gauge().bytesPerSecond(), Offset.offset(0.1));
    assertThat(DB.value("select query from pg_stat_activity where pid = " + row.pid()))
        .startsWithIgnoringCase("copy");
    assertThat(DB.value("select kind, connector, elapsed > '0 s' from pgchute.progress"))
        .isEqualTo("load|∅|t");
    tap.release();
    load.assertCommits();
    assertThat(seen()).isEmpty();
    await().until(() -> DB.rows("table pgchute.progress_reports").isEmpty());
  }

  @Test
  void pipesHaveNoPercentAndShareOneSession() {
    own("create table u (id int, v text)");
    Running first = start(from(Tap.pipe("-")));
    Running second = start(from(Tap.pipe("nul\0"), "table=u", DRY));

    RunningLoad.Gauge gauge = awaitRow(first, it -> it.phase().equals("writing")).gauge();

    assertThat(Arrays.asList(gauge.totalBytes(), gauge.percent(), gauge.etaSeconds()))
        .containsOnlyNulls();
    assertThat(awaitRow(second, it -> true).files()).containsExactly("nul\\u0000");
    await().until(() -> DB.value("select count(*)" + SIDE).equals("1"));
  }

  @Test
  void roleThatMayReadOnlyTheViewSeesItsRows() {
    Running load = start(from(Tap.pipe("-")));
    awaitRow(load, it -> it.phase().equals("writing"));
    String role = DB.createRole().name();
    DB.execute(
        "grant usage on schema pgchute to %s; grant select on pgchute.progress to %<s"
            .formatted(role));

    DB.execute(
        "create table seen (id uuid); grant insert on seen to %s; grant usage on schema public to %<s; set role %<s; insert into seen select load_id from pgchute.progress"
            .formatted(role));

    assertThat(DB.rows("table seen")).containsExactly(load.id().toString());
  }

  @Test
  void cancelledLoadIsGoneThoughItsClientHasNotNoticed() {
    Running load = start(from(Tap.pipe("-")));
    awaitRow(load, it -> it.phase().equals("writing"));

    route.cancel(load.id());

    assertThat(seen()).isEmpty();
  }

  @Test
  void rowsOfASilentOrDeadWriterAreHiddenAndThenRemoved() throws SQLException {
    String insert =
        "insert into pgchute.progress_reports (report, writer, writer_pid, load_id, kind, table_name,"
            + " files, phase, detail, rows, bytes, started_at, elapsed, blocked_by, updated_at)"
            + " values (gen_random_uuid(), gen_random_uuid(), %d, gen_random_uuid(), 'load', '%s',"
            + " '{}', 'writing', '', 0, 0, now(), '0', '{}', now() - interval '%s');";
    int living = pid(holding("select 1"));
    DB.execute(
        insert.formatted(living, "frozen, or its pid reused", "11 s")
            + insert.formatted(-1, "killed", "0 s")
            + insert.formatted(living, "alive", "-1 h"));
    assertThat(seen()).map(RunningLoad::table).containsExactly("alive");

    awaitRow(start(from(Tap.pipe("-"))), it -> it.phase().equals("writing"));

    assertThat(DB.rows("select table_name from pgchute.progress_reports"))
        .containsExactlyInAnyOrder("alive", "public.t");
  }

  @Test
  void rowReturnsAfterItsSessionWasEnded() {
    Running load = start(from(Tap.pipe("-")));
    awaitRow(load, it -> true);

    DB.execute("select pg_terminate_backend(pid, 10000)" + SIDE);

    assertThat(seen()).isEmpty();
    awaitRow(load, it -> true);
  }

  @Test
  void lockOnItsTableHoldsUpNoLoadAndHidesNoWaitFromTheListener() throws SQLException {
    holding("lock table pgchute.progress_reports");
    Connection holder = holding("lock table t");
    Running load = start(text("1,a\n", "lock-timeout=1h"));
    String name = named(holder);
    await().until(() -> heard.stream().anyMatch(it -> it.detail().endsWith(name)));

    holder.close();

    load.assertCommits();
  }

  @Test
  void sessionGivesWayToALoadThatNeedsTheLastConnection() {
    own("create table u (id int, v text)");
    TestDatabase.Role role = DB.createRole();
    DB.execute("grant " + LOADER.name() + " to " + role.name());
    Route limited = closing(routeTo(role.uri()));
    Tap tap = Tap.pipe("-");
    Running first = start(limited, from(tap));
    awaitRow(first, it -> it.phase().equals("writing"));
    DB.execute("alter role " + role.name() + " connection limit 2");

    start(limited, text("1,a\n", "table=u")).assertCommits();

    await().until(() -> seen().isEmpty());
    tap.release();
    first.assertCommits();
  }

  @Test
  void nameOutsideTheDatabasesEncodingIsShownInEscapes() {
    TestDatabase latin =
        closing(TestDatabase.create("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"));
    latin.execute("create table t (id int, v text)");
    Route there = closing(routeTo(latin.uri()));
    assertThat(there.running()).isEmpty();
    assertThat(latin.value("select to_regnamespace('pgchute')")).isEqualTo("∅");

    start(there, from(Tap.pipe("表.csv")));

    assertThat(await().until(there::running, rows -> !rows.isEmpty()).get(0).files())
        .containsExactly("\\u8868.csv");
  }

  @Test
  void roleThatMayNotReadItIsToldWhatToAskFor() {
    Route stranger = closing(routeTo(DB.createRole().uri()));

    assertThatThrownBy(stranger::running).hasMessageContaining("grant select on pgchute.progress");
  }
}

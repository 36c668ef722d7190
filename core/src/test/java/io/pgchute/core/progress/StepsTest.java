package io.pgchute.core.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.result.Progress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest extends WithProgress {
  /** It waits at the row whose id is that of an advisory lock. */
  private static final String GATE =
      "create function gate(id int) returns int immutable language plpgsql as"
          + " 'begin if id % 1000 = 0 then perform pg_advisory_xact_lock_shared(id); end if; return id; end';";

  private static String rows(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> id + "," + "x".repeat(100) + "\n")
        .collect(Collectors.joining());
  }

  private List<String> labels() {
    return heard.stream().map(Progress::label).distinct().toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=replace", "mode=swap"})
  void indexBuildHasANameAPlaceAndAPercentThatMoves(String mode) throws SQLException {
    own(GATE + "create table t (id int, v text); create index a on t (id);");
    own("create index b on t (gate(id)); create index c on t (v)");
    Connection early = holding("select pg_advisory_xact_lock(1000)");
    Connection late = holding("select pg_advisory_xact_lock(3000)");
    int latePid = pid(late);
    Running load = start(text(rows(4000), mode, "indexes=rebuild", "lock-timeout=1h"));

    RunningLoad first = awaitRow(load, it -> !it.blockedBy().isEmpty());
    assertThat(first.detail())
        .isEqualTo(
            "an advisory lock, behind " + named(early) + ", while building public.b, 2 of 3");
    early.close();
    RunningLoad second = awaitRow(load, it -> it.blockedBy().contains(latePid));
    late.close();
    load.assertCommits();

    // The scan is half of a build, and has done a quarter and then three quarters of the table.
    assertThat(first.gauge().percent()).isCloseTo(100 * 1.125 / 3, Offset.offset(1.0));
    assertThat(second.gauge().percent()).isCloseTo(100 * 1.375 / 3, Offset.offset(1.0));
    List<Progress> builds = heard.stream().filter(it -> it.label().equals("indexing")).toList();
    assertThat(builds).map(Progress::percent).isSorted().startsWith(0.0).endsWith(100.0);
    assertThat(builds.stream().map(Progress::detail).distinct())
        .containsExactly(
            "building public.a, 1 of 3", "building public.b, 2 of 3", "building public.c, 3 of 3");
  }

  @Test
  void buildsOnLanesCountAsOnePhase() {
    own(
        """
        create sequence go;
        create function slow(id int) returns int immutable language plpgsql as $$ begin
          while id % 2000 = 1000 and pg_sequence_last_value('public.go') is null loop perform pg_sleep(0.01); end loop;
          return id; end $$;
        create table t (id int, v text) partition by range (id);
        create table t1 partition of t for values from (1) to (2001);
        create table t2 partition of t for values from (2001) to (4001);
        create index on t (slow(id))
        """);
    Running load = start(text(rows(4000), "mode=swap-partitions", "lanes=2", "indexes=rebuild"));
    try {
      RunningLoad row =
          awaitRow(load, it -> it.phase().equals("indexing") && it.gauge().percent() > 20);

      assertThat(row.detail()).matches("building public.t._slow_idx, 1 of 2, and 1 more at once");
      assertThat(row.gauge().percent()).isLessThan(30);
    } finally {
      DB.execute("select nextval('go')");
    }
    load.assertCommits();
    assertThat(labels()).containsSubsequence("writing", "indexing", "exchanging", "committing");
  }

  @ParameterizedTest
  @CsvSource({
    "delete-matching=id=1, deleting writing analyzing committing",
    "mode=upsert, writing merging analyzing committing",
    "max-rejects=1, writing checking analyzing committing",
    "mode=swap, writing analyzing exchanging committing"
  })
  void otherStepsSayWhatTheyAre(String option, String steps) {
    own("create table t (id int primary key, v text)");

    start(text("1,a\n", option, "analyze=on")).assertCommits();

    assertThat(labels()).containsExactly(steps.split(" "));
  }
}

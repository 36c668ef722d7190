package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every way of writing has in common, and what sets the replacing ones apart. */
class ModesTest extends OnBothRoutes {
  private static final List<String> ON_TABLES =
      List.of(
          "mode=append",
          "mode=append indexes=rebuild",
          "mode=append lanes=2",
          "mode=replace",
          "mode=swap",
          "mode=swap lanes=2",
          "mode=upsert",
          "mode=ignore");

  private static final List<String> ON_PARTITIONS =
      List.of("mode=swap-partitions", "mode=swap-partitions lanes=2");

  static Stream<String> everyWay() {
    return Stream.concat(ON_TABLES.stream(), ON_PARTITIONS.stream());
  }

  static Stream<String> waysIntoPartitions() {
    return everyWay().filter(way -> !way.matches("mode=swap( .*)?"));
  }

  /** The end of a CREATE TABLE that suits the way. */
  private static String partitionsFor(String way, String table, String key) {
    return ON_PARTITIONS.contains(way)
        ? " partition by range ("
            + key
            + "); create table part partition of "
            + table
            + " for values from (0) to (100)"
        : "";
  }

  private LoadResult loadBy(String way, String bytes, String... more) {
    return load(
        bytes, Stream.concat(Stream.of(way.split(" ")), Stream.of(more)).toArray(String[]::new));
  }

  @ParameterizedTest
  @MethodSource("everyWay")
  void oddNamesInAnotherOrder(String way) {
    String table = "\"Shop\".\"Line.Items\"";
    DB.execute("drop schema if exists \"Shop\" cascade");
    own(
        "create schema \"Shop\"; create table "
            + table
            + " (\"ID\" int primary key, \"Unit Price\" numeric, \"order\" text)"
            + partitionsFor(way, table, "\"ID\""));
    assertCommitted(run(Input.raw("order,Unit Price,ID\nx,2.5,1\n").into(table, way.split(" "))));
    assertThat(DB.rows("table " + table)).containsExactly("1|2.5|x");
  }

  @ParameterizedTest
  @MethodSource("everyWay")
  void identityGeneratedAndDefaultColumns(String way) {
    own(
        "create table t (id int generated always as identity primary key, n int,"
            + " twice int generated always as (n * 2) stored, src text not null default 'feed')"
            + partitionsFor(way, "t", "id"));
    assertCommitted(loadBy(way, "id,n\n40,3\n"));
    assertThat(DB.rows("table t")).containsExactly("40|3|6|feed");
    assertCommitted(
        loadBy(
            way,
            "id,n,twice,src\n41,4,8,export\n",
            ON_PARTITIONS.contains(way) ? "partitions=all" : "force=true"));
    assertThat(DB.rows("table t")).contains("41|4|8|export");
    assertThat(DB.value("insert into t (n) values (0) returning id")).isEqualTo("42");
  }

  @ParameterizedTest
  @MethodSource("everyWay")
  void serialGoesOnAfterTheLoadedValues(String way) {
    own("create table t (id serial primary key, v text)" + partitionsFor(way, "t", "id"));
    assertCommitted(loadBy(way, "id,v\n1,a\n2,b\n"));
    assertThat(DB.value("insert into t (v) values ('c') returning id")).isEqualTo("3");
  }

  @ParameterizedTest
  @MethodSource("waysIntoPartitions")
  void rowWithNoPartitionIsNamedByItsLine(String way) {
    own(
        "create table t (id int primary key, v text) partition by range (id);"
            + " create table low partition of t for values from (0) to (10);"
            + " create table high partition of t for values from (10) to (20)");
    String input = "id,v\n1,a\n15,b\n99,c\n";
    LoadResult failed = loadBy(way, input);
    assertThat(assertFailed(failed, ErrorCode.BAD_ROW)).contains("partition");
    assertThat(failed.error().line()).isEqualTo(4);
    assertThat(rejectsOf(loadBy(way, input, "max-rejects=1")))
        .map(Reject::line)
        .containsExactly(4L);
    assertThat(DB.rows("table t order by id")).containsExactly("1|a", "15|b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mode=replace indexes=rebuild",
        "lanes=2",
        "mode=swap indexes=rebuild lanes=2",
        "mode=swap-partitions indexes=rebuild lanes=2"
      })
  void keyThatComesTwiceIsNamedByItsLaterLine(String way) {
    own(
        "create table t (id int primary key, v text)"
            + partitionsFor(way.replace(" indexes=rebuild", ""), "t", "id"));
    LoadResult result = loadBy(way, "id,v\n1,a\n2,b\n3,c\n2,d\n5,e\n");
    assertThat(assertFailed(result, ErrorCode.BAD_ROW))
        .contains("duplicate key")
        .doesNotContain("pgchute_");
    assertThat(result.error().line()).isEqualTo(5);
  }

  @Test
  void replaceKeepsViewsAndGrantsAndAFailureKeepsTheRows() {
    own(
        "create table t (id int, v text); insert into t values (1, 'old');"
            + " create view seen as table t; grant select on t to public");
    assertThat(load("id,v\n2,new\nx,bad\n", "mode=replace").state()).isEqualTo(LoadState.FAILED);
    assertThat(DB.rows("table seen")).containsExactly("1|old");
    LoadResult swap = load("id,v\n2,new\n", "mode=swap");
    assertThat(swap.error().message()).contains("seen", "--mode replace");
    assertCommitted(load("id,v\n2,new\n", "mode=replace"));
    assertThat(DB.rows("table seen")).containsExactly("2|new");
    assertThat(DB.value("select has_table_privilege('public', 't', 'select')")).isEqualTo("t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=replace", "mode=swap"})
  void onlyFilesLoadedSinceAReplacementAreDuplicates(String mode) {
    own("create table t (id int, v text)");
    assertCommitted(load("id,v\n1,a\n"));
    assertCommitted(load("id,v\n2,b\n", mode));
    assertCommitted(load("id,v\n2,b\n", mode));
    assertThat(load("id,v\n2,b\n").state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(loaded("id,v\n1,a\n")).containsExactly("2|b", "1|a");
  }

  @Test
  void duplicateSaysWhenItsRowsMayBeGone() {
    own("create table t (id int, v text)");
    assertCommitted(load("id,v\n1,a\n", "delete-matching=v=a"));
    assertThat(load("id,v\n1,a\n", "delete-matching=v=a").notes())
        .anyMatch(note -> note.startsWith("No rows were deleted"))
        .noneMatch(note -> note.contains("removed"));
    LoadResult redo = load("id,v\n2,a\n", "delete-matching=v=a");
    LoadResult again = load("id,v\n1,a\n");
    assertThat(again.state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(again.notes())
        .anyMatch(note -> note.contains("removed since, by load " + redo.loadId()));
    assertThat(rows()).containsExactly("2|a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"mode=replace", "mode=swap", "mode=swap-partitions", "delete-matching=v=a"})
  void rejectFileNeverTakesThePlaceOfRows(String how) {
    LoadResult result = run(Input.of("in/day.rejects.csv", "id,v\n1,a\n").into("t", how));
    assertThat(assertFailed(result, ErrorCode.UNFIT_MODE)).contains("--mode append");
  }
}

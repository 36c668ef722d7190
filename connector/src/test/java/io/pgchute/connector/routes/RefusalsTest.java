package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import org.junit.jupiter.api.Test;

/** Rows that only the server refuses, dry runs and filters. */
class RefusalsTest extends OnBothRoutes {
  @Test
  void parsersAndServerShareOneAllowance() {
    table("id int check (id > 0), v text");
    String file = "id,v\n1,\"two\nlines\"\nx,b\n-4,c\n5,d\n";
    assertBadRow(load(file, "max-rejects=1"), 5, "id");

    LoadResult result = load(file, "max-rejects=2");
    assertThat(rejectPlaces(result)).containsExactly("4:id", "5:id");
    assertThat(rejectsOf(result).get(1).record()).asString().isEqualTo("-4,c\n");
    assertThat(rows()).containsExactly("1|two\nlines", "5|d");
  }

  @Test
  void rowWithNoPartitionIsFoundByADryRunAndSetAsideByALoad() {
    DB.execute(
        "drop table t; create table t (id int, v text) partition by range (id);"
            + " create table t0 partition of t for values from (0) to (10);"
            + " create table t1 partition of t for values from (10) to (20)");
    String file = "id,v\n1,a\n15,b\n99,c\n";
    LoadResult checked = load(file, "dry-run");
    assertThat(checked.state()).isEqualTo(LoadState.CHECKED);
    assertThat(rejectPlaces(checked)).containsExactly("4:id");
    assertThat(rows()).isEmpty();

    assertThat(rejectPlaces(load(file, "max-rejects=1"))).containsExactly("4:id");
    assertThat(rows()).containsExactlyInAnyOrder("1|a", "15|b");
  }

  @Test
  void elementThatItsDomainRefusesIsAReject() {
    DB.execute(
        "create type level as enum ('low', 'high'); create domain pos as int check (value > 0)");
    table("a varchar[], e level[], q pos[]");
    String file =
        "a,e,q\n\"{x,NULL,\"\"NULL\"\"}\",\"{low,high}\",\"{{1,2},{3,4}}\"\n{},{mid},{1}\n{},{low},{0}\n";
    assertThat(rejectPlaces(load(file, "max-rejects=all"))).containsExactly("3:e", "4:q");
    assertThat(rows()).containsExactly("{x,NULL,\"NULL\"}|{low,high}|{{1,2},{3,4}}");
  }

  @Test
  void limitCutsStagedRowsToo() {
    table("id int primary key, v xml");
    LoadResult result = load("id,v\n1,<a/>\n1,<b/>\n2,<c>\n3,<d/>\n", "max-rejects=all", "limit=3");
    assertThat(rejectPlaces(result)).containsExactly("3:id", "4:v");
    assertThat(rows()).containsExactly("1|<a/>");
  }

  @Test
  void filterTurnsRecordsIntoRows() {
    DB.execute(
        "create function clean(word text, n int) returns t language sql"
            + " as $$ select 12 / n, upper(word) where word <> 'skip' $$");
    String file = "n,word\n3,a\n1,skip\n0,b\n4,c\n";
    assertBadRow(load(file, "filter=clean"), 4, null);

    LoadResult result = load(file, "filter=clean", "max-rejects=1");
    assertThat(result.rows()).isEqualTo(new RowCounts(2, 1, 1));
    assertThat(rows()).containsExactly("4|A", "3|C");
  }

  @Test
  void connectorCallsOnlyTheFunctionsThatItLists() {
    DB.execute(
        "drop schema if exists other cascade; create schema other;"
            + " create function other.clean(n int) returns t language sql as $$ select n, 'x' $$;"
            + (" alter role " + LOADER.name() + " set search_path = public, other"));
    try {
      LoadResult result = load("n\n1\n", "filter=clean");
      if (routeName.equals("direct")) {
        assertThat(rows()).containsExactly("1|x");
      } else {
        assertThat(assertFailed(result, ErrorCode.NOT_ALLOWED))
            .contains("function other.clean", "functions.allowed");
      }
    } finally {
      DB.execute("alter role " + LOADER.name() + " reset search_path");
    }
  }
}

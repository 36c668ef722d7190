package io.pgchute.core.write.mode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.write.WithTable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest extends WithTable {
  private static String numbers(int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(n -> n + "\n")
        .collect(Collectors.joining("", "id\n", ""));
  }

  private static String known(String table) {
    return DB.value("select reltuples::int from pg_class where oid = '" + table + "'::regclass");
  }

  @Test
  void tableIsAnalyzedWhenItHasChangedMuch() {
    own("create table t (id int) with (autovacuum_enabled = off)");
    load(numbers(0, 10)).places();
    assertThat(known("t")).isEqualTo("-1");
    load(numbers(0, 990)).places();
    assertThat(known("t")).isEqualTo("1000");
    load(numbers(0, 100)).places();
    load(numbers(0, 900), "analyze=off").places();
    assertThat(known("t")).isEqualTo("1000");
    load(numbers(0, 1), "analyze=on").places();
    assertThat(known("t")).isEqualTo("2001");
    load(numbers(0, 3), "mode=replace").places();
    assertThat(known("t")).isEqualTo("3");
  }

  @Test
  void partitionIsAnalyzedAlthoughItsParentChangedLittle() {
    own(
        "create table t (id int) partition by range (id);"
            + " create table old partition of t for values from (0) to (5000) with (autovacuum_enabled = off);"
            + " create table new partition of t default with (autovacuum_enabled = off)");
    load(numbers(0, 5000)).places();
    assertThat(known("t")).isEqualTo("5000");
    load(numbers(4990, 110)).places();
    assertThat(List.of(known("t"), known("old"), known("new")))
        .containsExactly("5000", "5000", "100");
  }

  @Test
  void failureOfAnalyzeIsOnlyANote() {
    own("create table t (id int); create statistics inverse on (1 / id) from t");
    assertThat(load(numbers(0, 100)).notes())
        .contains("Left ANALYZE to autovacuum", "division by zero");
    assertThat(rows()).hasSize(100);
  }
}

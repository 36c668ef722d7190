package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables and files, against merging one row at a time in file order (invariants 6, 7). */
class MergeModelTest extends WithTable {
  private static final String RULES =
      """
      alter table t alter a set not null
      alter table t alter c set not null
      alter table t add check (a <> b)
      alter table t add check (g < 17)
      alter table t add unique (k, a)
      alter table t add unique (k, g)
      alter table t add unique nulls not distinct (k, b, c)
      alter table t add foreign key (b) references p
      create unique index on {leaf} (lower(c)) where a > 4
      alter table {leaf} add exclude using gist (int4range(b, b + 2) with &&) where (a < 4)""";

  private static final String TABLE =
      """
      create domain digit as int check (value <> 7);
      create table p (id int primary key); insert into p select generate_series(0, 10);
      create table t (id int, k int, a int default 2, b digit, c text,
                      g int generated always as (a + b) stored)
      """;

  private static final String PARTITIONS =
      """
       partition by list (k);
      create table t0 partition of t for values in (0);
      create table t1 partition of t for values in (1)
      """;

  private static final List<String> KEYS =
      List.of("primary key (k, id)", "unique (id, k)", "unique nulls not distinct (k, id)");
  private static final String CONTENTS = "select t::text from t order by 1";

  private record Expected(List<Long> rejects, RowCounts counts, List<String> rows) {}

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("pgchute.seeds", 18));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsRejectsAndCountsAreThoseOfMergingOneByOne(int seed) throws SQLException {
    Random random = new Random(seed * 7919L + 13);
    boolean updates = seed % 3 > 0;
    boolean partitioned = random.nextBoolean();
    String key = KEYS.get(random.nextInt(KEYS.size()));
    List<String> rules = RULES.lines().filter(any -> random.nextInt(3) == 0).toList();
    String ddl =
        ("alter table t add " + key + ";" + String.join(";\n", rules))
            .replace("{leaf}", partitioned ? "t0" : "t");
    own(TABLE + (partitioned ? PARTITIONS : "") + ";" + ddl);
    List<String> all = List.of("id", "k", "a", "b", "c");
    new Model(all, ddl, true).merge(records(random, all, 15), "commit");

    List<String> columns =
        all.stream().filter(c -> c.matches("id|k") || random.nextInt(4) > 0).toList();
    List<String> records = records(random, columns, 50);
    Expected expected = new Model(columns, ddl, updates).merge(records, "rollback");
    String text = String.join(",", columns) + "\n" + String.join("\n", records) + "\n";
    String mode = updates ? "mode=upsert" : "mode=ignore";
    String chunks = "chunk-size=" + (1 + random.nextInt(600));
    String what = mode + "\n" + ddl + "\n" + DB.rows(CONTENTS) + "\n" + text;

    Outcome strict = expected.rejects().isEmpty() ? null : load(text, mode, "key=id,k", chunks);
    if (strict != null) {
      strict.failure(ErrorCode.BAD_ROW);
      assertThat(strict.result().error().line()).as(what).isIn(expected.rejects());
    }
    for (String run : List.of(DRY, ALL)) {
      Outcome outcome = load(text, mode, "key=id,k", chunks, run);
      assertThat(outcome.result().state()).as("%s", outcome).isNotEqualTo(LoadState.FAILED);
      assertThat(outcome.rejects()).as(what).map(Reject::line).isEqualTo(expected.rejects());
      assertThat(outcome.result().rows()).as(what).isEqualTo(expected.counts());
      assertThat(outcome.notes()).as(what).doesNotContain("in runs", "trigger", "could not check");
    }
    assertThat(DB.rows(CONTENTS)).as(what).isEqualTo(expected.rows());
  }

  private static List<String> records(Random random, List<String> columns, int count) {
    Function<String, String> value =
        column ->
            switch (column) {
              case "k" -> String.valueOf(random.nextInt(21) / 10);
              case "c" -> List.of("", "a", "A", "b", "B", "c", "d", "e").get(random.nextInt(8));
              default -> random.nextInt(10) == 0 ? "" : String.valueOf(random.nextInt(12));
            };
    return IntStream.range(0, count).mapToObj(i -> Server.joined(columns, ",", value)).toList();
  }

  /** An UPDATE for each row, and an INSERT if that finds nothing. */
  private record Model(List<String> columns, String ddl, boolean updates) {
    Expected merge(List<String> records, String end) throws SQLException {
      List<Long> rejects = new ArrayList<>();
      Set<String> stored = new HashSet<>();
      try (Connection connection = DB.connect()) {
        connection.setAutoCommit(false);
        for (int i = 0; i < records.size(); i++) {
          List<String> row =
              Stream.of(records.get(i).split(",", -1))
                  .map(value -> value.isEmpty() ? "null" : "'" + value + "'")
                  .toList();
          boolean alone = row.get(0).equals("null") && !ddl.contains("distinct (k, id)");
          String key = alone ? "line " + i : row.subList(0, 2).toString();
          String where =
              alone ? "false" : "(id, k) is not distinct from (%s, %s)".formatted(row.toArray());
          if (!take(connection, row, key, where, stored)) {
            rejects.add(i + 2L);
          }
        }
        List<String> rows = Sql.list(connection, CONTENTS, row -> row.getString(1));
        Sql.execute(connection, end);
        long skipped = records.size() - stored.size() - rejects.size();
        return new Expected(rejects, new RowCounts(stored.size(), rejects.size(), skipped), rows);
      }
    }

    private boolean take(
        Connection connection, List<String> row, String key, String where, Set<String> stored)
        throws SQLException {
      String names = "(" + String.join(", ", columns) + ")";
      String values = "(" + String.join(", ", row) + ")";
      boolean exists = Sql.test(connection, "select true from t where " + where);
      boolean ignored = exists && !updates;
      Savepoint before = connection.setSavepoint();
      try {
        Sql.execute(
            connection,
            exists
                ? "update t set " + names + " = " + values + " where " + where
                : "insert into t " + names + " values " + values);
      } catch (SQLException e) {
        connection.rollback(before);
        // A row that would be ignored must be good by itself, but takes no other row's value.
        return ignored
            && e.getSQLState().matches("23505|23P01|23503")
            && !(stored.contains(key) && lacksParent(row));
      }
      if (ignored) {
        connection.rollback(before);
      } else {
        stored.add(key);
      }
      return true;
    }

    private boolean lacksParent(List<String> row) {
      return ddl.contains("references")
          && columns.contains("b")
          && row.get(columns.indexOf("b")).equals("'11'");
    }
  }
}

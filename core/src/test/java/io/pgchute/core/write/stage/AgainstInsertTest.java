package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables and files, against INSERT of one row at a time in file order (invariant 6). */
class AgainstInsertTest extends WithTable {
  private static final String FORESEEN =
      """
      alter table t alter a set not null
      alter table t add check (a <> b)
      alter table t add check (g < top)
      alter table t add unique (k, a)
      alter table t add unique nulls not distinct (k, b, c)
      alter table t add unique (k, g) initially deferred
      alter table t add foreign key (b) references p
      alter table t add foreign key (a) references p initially deferred
      alter table {leaf} alter c set not null
      alter table {leaf} add check (b <> 3)
      create unique index on {leaf} (lower(c)) where a > 4
      create unique index on {leaf} ((a + b))
      alter table {leaf} add exclude using gist (int4range(b, b + 2) with &&) where (a < 4)
      alter table t add unique (k, id); alter table t add foreign key (k, up) references t (k, id)""";

  private static final String UNFORESEEN =
      """
      alter table t add check (20 / (a - 2) <> 0)
      create index on t ((1 / (b - 5)))
      create trigger m before insert on t for each row execute function mend()
      create trigger v after insert on t for each row execute function veto()""";

  private static final String SHARED =
      """
      create domain digit as int check (value <> 7);
      create table p (id int primary key); insert into p select generate_series(1, 10);
      create function mend() returns trigger language plpgsql as
        $$ begin new.a := coalesce(new.a, 1); new.b := new.b % 9; return new; end $$;
      create function veto() returns trigger language plpgsql as
        $$ begin assert new.c is distinct from 'B'; return null; end $$;
      create table t (id int, up int, k int, a int, b digit, c text, top int default 19,
                      g int generated always as (a + b) stored)
      """;

  private static final String PARTITIONS =
      """
       partition by list (k);
      create table t0 partition of t for values in (0, 1);
      create table t2 partition of t for values in (2) partition by range (k);
      create table t20 partition of t2 default
      """;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("pgchute.seeds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rejectsAndRowsAreThoseOfInsertingOneByOne(int seed) throws SQLException {
    Random random = new Random(seed * 7919L);
    boolean partitioned = random.nextBoolean();
    List<String> rules =
        new ArrayList<>(FORESEEN.lines().filter(any -> random.nextInt(3) == 0).toList());
    List<String> surprises = UNFORESEEN.lines().filter(any -> random.nextInt(6) == 0).toList();
    if (!surprises.isEmpty()) {
      // There the order among duplicates is not promised.
      rules.removeIf(rule -> rule.contains("(k, up)"));
    }
    rules.addAll(surprises);
    String ddl = String.join(";\n", rules).replace("{leaf}", partitioned ? "t0" : "t");
    DB.execute(SHARED + (partitioned ? PARTITIONS : "") + ";" + ddl);
    List<String> records = IntStream.range(0, 70).mapToObj(id -> record(random, id)).toList();
    oneByOne(records.subList(0, 10), true);
    List<String> file = records.subList(10, records.size());
    Expected expected = oneByOne(file, false);
    String text = "id,up,k,a,b,c\n" + String.join("\n", file) + "\n";
    String chunks = "chunk-size=" + (1 + random.nextInt(2000));

    if (!ddl.contains("trigger")) {
      assertThat(load(text, DRY, chunks).rejects())
          .as(ddl)
          .map(Reject::line)
          .isEqualTo(expected.lines());
    }
    Outcome outcome = load(text, ALL, chunks);

    assertThat(outcome.result().error()).as(ddl).isNull();
    assertThat(outcome.rejects()).as(ddl).map(Reject::line).isEqualTo(expected.lines());
    assertThat(rows()).as(ddl).isEqualTo(expected.rows());
    assertThat(outcome.fellBack() && surprises.isEmpty()).as(outcome.notes()).isFalse();
  }

  /** A row refers only to earlier ids, as INSERT needs, and no id is used twice. */
  private static String record(Random random, int id) {
    String up = id == 0 || random.nextBoolean() ? "" : String.valueOf(random.nextInt(id));
    String c = List.of("", "a", "A", "b", "B", "c", "d", "e").get(random.nextInt(8));
    return id
        + ","
        + up
        + ","
        + random.nextInt(4)
        + ","
        + number(random)
        + ","
        + number(random)
        + ","
        + c;
  }

  private static String number(Random random) {
    return random.nextInt(8) == 0 ? "" : String.valueOf(random.nextInt(12));
  }

  private record Expected(List<Long> lines, List<String> rows) {}

  private static Expected oneByOne(List<String> records, boolean keep) throws SQLException {
    List<Long> refused = new ArrayList<>();
    try (Connection connection = DB.connect()) {
      connection.setAutoCommit(false);
      Sql.execute(connection, "set constraints all immediate");
      for (int i = 0; i < records.size(); i++) {
        String values =
            Stream.of(records.get(i).split(",", -1))
                .map(value -> value.isEmpty() ? "null" : "'" + value + "'")
                .collect(Collectors.joining(", "));
        Savepoint before = connection.setSavepoint();
        try {
          Sql.execute(connection, "insert into t values (" + values + ")");
        } catch (SQLException e) {
          connection.rollback(before);
          refused.add(i + 2L);
        }
      }
      String query =
          "select array_to_string(array[id, up, k, a, b]::text[] || c || array[top, g]::text[], '|', '∅')"
              + " from t order by tableoid, ctid";
      List<String> rows = Sql.list(connection, query, row -> row.getString(1));
      Sql.execute(connection, keep ? "commit" : "rollback");
      return new Expected(refused, rows);
    }
  }
}

package io.pgchute.core.write.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.Schema;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RebuildTest extends WithTable {
  private static final String REBUILD = "indexes=rebuild";
  private static final String KEYED =
      "create table t (id int primary key, v text); create index by_v on t (v)";

  private static final String ELABORATE =
      """
      create table t (id int, v text not null, r int4range, j jsonb,
        constraint "the key" primary key (id) include (v) with (fillfactor = 70),
        constraint late unique (v, id) with (fillfactor = 60) deferrable initially deferred,
        constraint apart exclude using gist (r with &&) with (fillfactor = 80) where (id > 0));
      create unique index "ON ONLY ?" on t (v desc nulls last) with (deduplicate_items = off);
      create index lowered on t (lower(v) collate "C" text_pattern_ops) where v <> 'it''s $1 ?';
      create index on t using gin (j jsonb_path_ops); create index on t using brin (id);
      create index on t using hash (v);
      alter index lowered alter 1 set statistics 7;
      alter table t cluster on "the key", replica identity using index "ON ONLY ?";
      comment on index lowered is 'it''s \\ ?'; comment on constraint late on t is 'later';
      comment on index "the key" is 'the index'; insert into t values (0, 'old')""";

  private static final String PARTITIONED =
      """
      create table t (id int, v text, primary key (id)) partition by range (id);
      create table low partition of t for values from (0) to (10);
      create table high partition of t for values from (10) to (100) partition by hash (id);
      create table h0 partition of high for values with (modulus 2, remainder 0);
      create table h1 (v text, id int not null);
      alter table high attach partition h1 for values with (modulus 2, remainder 1);
      create table none partition of t default partition by list (id);
      create index by_v on t (v) with (fillfactor = 50); create index own on h1 (v, id);
      alter index low_v_idx rename to renamed; comment on index renamed is 'mine';
      alter index h0_pkey rename to h0_key; alter table low cluster on low_pkey""";

  private static List<String> indexOids() {
    return DB.rows(
        "select oid from pg_class where relnamespace = 'public'::regnamespace and relkind in ('i', 'I') order by 1");
  }

  private static String large() {
    return IntStream.range(1, 30_000)
        .mapToObj(i -> i + "," + "x".repeat(40) + i + "\n")
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(strings = {ELABORATE, PARTITIONED})
  void everyIndexComesBackExactly(String ddl) {
    own(ddl);
    List<String> schema = Schema.of(DB);
    List<String> before = indexOids();
    Outcome outcome = load("id,v\n1,a\n11,b\n12,c\n", REBUILD);
    assertThat(outcome.places()).isEmpty();
    assertThat(outcome.notes()).doesNotContain("Kept", "Ran again");
    assertThat(Schema.of(DB)).isEqualTo(schema);
    assertThat(indexOids()).doesNotContainAnyElementsOf(before);
    assertThat(DB.value("select count(*) from t where id > 0")).isEqualTo("3");
  }

  @Test
  void indexStaysInItsTablespace() {

    String space = "space_" + DB.name();
    try (Connection connection = DB.connect()) {
      Sql.execute(connection, "set allow_in_place_tablespaces = on");
      Sql.execute(
          connection, "create tablespace " + space + " owner " + LOADER.name() + " location ''");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    own(KEYED + "; alter index t_pkey set tablespace " + space);
    List<String> schema = Schema.of(DB);
    List<String> before = indexOids();
    assertThat(load("1,a\n", REBUILD).places()).isEmpty();
    assertThat(Schema.of(DB)).isEqualTo(schema);
    assertThat(indexOids()).doesNotContainAnyElementsOf(before);
    DB.execute("drop table t");
    DB.execute("drop tablespace " + space);
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "replace"})
  void rowThatABuildRefusesIsNamedByItsLineAndNoIndexIsLost(String mode) {
    own(KEYED + "; create index on t ((100 / id)); insert into t values (7, 'old')");
    List<String> schema = Schema.of(DB);
    for (String bad : List.of("1,again", "0,zero")) {
      for (String source : List.of(PIPE, "force")) {
        Outcome outcome =
            load("id,v\n1,\"a\na\"\n2,b\n" + bad + "\n2,c\n", REBUILD, "mode=" + mode, source);
        outcome.failure(ErrorCode.BAD_ROW);
        assertThat(outcome.result().error().line()).isEqualTo(5);
        assertThat(rows()).containsExactly("7|old");
        assertThat(Schema.of(DB)).isEqualTo(schema);
      }
    }
  }

  @Test
  void duplicateIsARejectUnderAnAllowance() {
    own(KEYED);
    Outcome outcome = load("id,v\n1,a\n1,b\n2,c\n", REBUILD, ALL);
    assertThat(outcome.places()).containsExactly("3 id");
    assertThat(outcome.notes()).contains("Kept index public.t_pkey").doesNotContain("by_v");
    assertThat(rows()).containsExactly("1|a", "2|c");
  }

  @Test
  void indexThatOthersDependOnIsKept() {
    own(
        KEYED
            + "; create table child (id int references t); alter table t add constraint uv unique (v, id)");
    List<String> schema = Schema.of(DB);
    assertThat(load("1,a\n", REBUILD).notes())
        .contains("Kept index public.t_pkey", "child_id_fkey")
        .doesNotContain("uv");
    assertThat(Schema.of(DB)).isEqualTo(schema);
    own("drop table child; create view grouped as select id, v from t group by id");
    assertThat(load("2,a\n", REBUILD).notes()).contains("Kept index public.t_pkey", "grouped");
    assertThat(rows()).containsExactly("1|a", "2|a");
  }

  @Test
  void roleThatCouldNotBuildAnIndexDoesNotDropIt() {
    DB.execute(KEYED);
    assertThat(load("1,a\n", REBUILD).notes()).contains("does not own");
    DB.execute(
        "alter table t owner to " + LOADER.name() + "; revoke create on schema public from public");
    assertThat(load("2,b\n", REBUILD).notes()).contains("lacks CREATE");
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void deferredForeignKeyIsCheckedBeforeTheBuild() {
    own(
        "create table p (id int primary key); insert into p values (1);"
            + " create table t (id int references p deferrable initially deferred, v text); create index on t (v)");
    assertThat(load("1,a\n", REBUILD).notes()).doesNotContain("Kept", "Ran again");
    assertThat(load("2,a\n", REBUILD).failure(ErrorCode.BAD_ROW)).contains("t_id_fkey");
    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void dropLeavesOffOnlyIndexesThatEnforceNothingAndSaysHowToGetThemBack() {
    own(KEYED + "; create unique index bare on t (v, id); comment on index by_v is 'mine'");
    List<String> schema = Schema.of(DB);
    Outcome outcome = load("1,a\n", "indexes=drop");
    assertThat(DB.rows("select indexname from pg_indexes where tablename = 't' order by 1"))
        .containsExactly("bare", "t_pkey");
    assertThat(outcome.notes()).contains("Kept index public.t_pkey", "Kept index public.bare");
    String how =
        outcome.result().notes().stream()
            .filter(note -> note.startsWith("Dropped"))
            .findAny()
            .orElseThrow();
    own(how.substring(how.indexOf("create")));
    assertThat(Schema.of(DB)).isEqualTo(schema);
  }

  @Test
  void autoRebuildsOnlyForALargeInputIntoAnEmptyTable() {
    own(KEYED);
    List<String> first = indexOids();
    load("0,a\n").places();
    load(large()).places();
    assertThat(indexOids()).isEqualTo(first);
    own("truncate t");
    load(large(), "limit=10").places();
    load(large(), "mode=replace", "indexes=keep").places();
    assertThat(indexOids()).isEqualTo(first);
    load(large(), "mode=replace").places();
    List<String> second = indexOids();
    assertThat(second).doesNotContainAnyElementsOf(first);
    own("truncate t");
    load(large()).places();
    assertThat(indexOids()).hasSize(2).doesNotContainAnyElementsOf(second);
  }

  @Test
  void autoDoesNotWaitForAReaderButRebuildDoes() throws SQLException {
    own(KEYED);
    List<String> before = indexOids();
    try (Connection reader = DB.connect()) {
      reader.setAutoCommit(false);
      Sql.execute(reader, "select from t");
      assertThat(load("0,a\n", REBUILD, "lock-timeout=300ms").failure(ErrorCode.LOCKED))
          .contains("public.t", "--lock-timeout");
      assertThat(load(large(), "lock-timeout=1h").places()).isEmpty();
    }
    assertThat(indexOids()).isEqualTo(before);
  }

  @Test
  void autoLeavesATableAloneWhoseRowsOnlyTheLoadHasDeleted() {
    own(KEYED + "; insert into t values (0, 'old')");
    List<String> before = indexOids();
    assertThat(load(large(), "delete-matching=v=old").notes()).contains("Deleted 1 row");
    assertThat(indexOids()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "partition by list (id); create table t partition of up default; create table other partition of up for values in (0)",
        "; create table t () inherits (up)"
      })
  void autoLeavesATableAloneThatIsReadThroughItsParent(String ddl) {
    own("create table up (id int, v text) " + ddl);
    own("create index on t (v); insert into up values (0, 'old')");
    List<String> before = indexOids();
    assertThat(load(large()).places()).isEmpty();
    assertThat(indexOids()).isEqualTo(before);
  }

  @Test
  void constraintStaysWhileChecksOfDeletedRowsArePending() {
    own(
        KEYED
            + "; alter table t add constraint uv unique (v); insert into t values (1, 'old');"
            + " create table child (id int references t deferrable initially deferred); insert into child values (1)");
    List<String> schema = Schema.of(DB);
    Outcome outcome = load("1,new\n", REBUILD, "delete-matching=v=old");
    assertThat(outcome.places()).isEmpty();
    assertThat(outcome.notes()).contains("Kept index public.uv");
    assertThat(rows()).containsExactly("1|new");
    assertThat(Schema.of(DB)).isEqualTo(schema);
  }
}

package io.pgchute.core.write.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.WithTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads that are large enough to be grouped, into a table of 40 leaves that each take one id. */
class PartitionedLoadTest extends WithTable {
  private static final int LEAVES = 40;
  private static final int ROWS = 12_000;
  private static final int MANY_ROWS = 50_000;
  private static final String REPLACE = "mode=replace";

  static String leaves(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "create table p" + i + " partition of t for values in (" + i + ");")
        .collect(Collectors.joining());
  }

  private static void create(String moreColumns) {
    own(
        "create table t (id int, n int"
            + moreColumns
            + ") partition by list (id);"
            + leaves(LEAVES));
  }

  private static String file(String header, int rows, IntFunction<String> record) {
    return IntStream.range(0, rows)
        .mapToObj(record)
        .collect(Collectors.joining("\n", header + "\n", "\n"));
  }

  private static String mixed(int rows) {
    return file("id,n", rows, n -> n % LEAVES + "," + n);
  }

  private static Outcome loaded(String text, int rows, String... options) {
    Outcome outcome = load(text, options);
    assertThat(outcome.places()).isEmpty();
    assertThat(outcome.result().rows().loaded()).isEqualTo(rows);
    assertThat(DB.value("select count(*), count(distinct n) from t where id = n % 40"))
        .isEqualTo(rows + "|" + rows);
    return outcome;
  }

  private static boolean isFrozen() {
    DB.execute("analyze t");
    return DB.value("select bool_and(relallvisible > 0) from pg_class where relname ~ '^p\\d+$'")
        .equals("t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "replace"})
  void mixedRowsAreGroupedAndKeepTheirOrderWithinALeaf(String mode) {
    create(", arrival serial");

    assertThat(loaded(mixed(ROWS), ROWS, "mode=" + mode, "chunk-size=16KiB").notes())
        .doesNotContain("Did not");
    assertThat(isFrozen()).isEqualTo(mode.equals("replace"));
    assertThat(
            DB.value(
                "select count(*) filter (where next <> n + 40), count(*) filter (where gap > 1) < 600 from (select n, lead(n) over w as next, lead(arrival) over w - arrival as gap from t window w as (partition by id order by arrival)) s"))
        .isEqualTo("0|t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          append  | 7,-1,  | check constraint
          replace | 7,-1,  | check constraint
          append  | 7,7,   | duplicate key
          replace | 7,7,   | duplicate key
          append  | 99,1,  | Partition key of the failing row contains (id) = (99)
          replace | 99,1,  | Partition key of the failing row contains (id) = (99)
          """)
  void refusedRowIsNamedByFileAndLineAheadOfALaterFault(String mode, String record, String reason) {
    create(" check (n >= 0), v text, primary key (id, n)");
    String first = file("id,n,v", ROWS, n -> n % LEAVES + "," + n + ",");
    String second =
        file(
            "id,n,v",
            ROWS,
            n ->
                n == 9000
                    ? record
                    : n == 9500
                        ? "x,1,"
                        : n % LEAVES + "," + (ROWS + n) + (n == 5 ? ",\"two\nlines\"" : ","));

    assertThat(load(List.of(first, second), "mode=" + mode).failure(ErrorCode.BAD_ROW))
        .startsWith("1.csv:9003: ")
        .contains(reason);
    assertThat(rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "replace"})
  void filesMayDifferInTheirColumns(String mode) {
    create(", v text");
    own("alter table t alter id set default 3");
    List<String> files =
        List.of(
            mixed(ROWS),
            file("v,n,id", ROWS, n -> "x," + n + "," + n % LEAVES),
            "n,v\n3,y\n",
            "id,n\n5,45\n");

    assertThat(load(files, "mode=" + mode).result().rows().loaded()).isEqualTo(2 * ROWS + 2);
    assertThat(DB.value("select count(*), count(v) from t where id = n % 40"))
        .isEqualTo("24002|12001");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          alter table p7 alter v set default 'leaf'  | another default for column "v"
          alter table p7 alter v drop default        | another default for column "v"
          alter table p7 owner to current_user       | lacks INSERT on p7
          alter table p7 enable row level security, force row level security | p7 has row security
          create trigger g after insert on p7 execute function suppress_redundant_updates_trigger() | p7 has a statement trigger
          """)
  void leafThatWouldTreatRowsOtherwiseGetsThemThroughTheParent(String change, String reason) {
    create(", v text default 'root'");
    DB.execute(
        change + (change.contains("owner") ? "; revoke all on p7 from " + LOADER.name() : ""));

    assertThat(loaded(mixed(MANY_ROWS), MANY_ROWS, REPLACE, "analyze=off").notes())
        .contains("Did not freeze the rows: ", reason);
    assertThat(DB.rows("select distinct v from t")).containsExactly("root");
  }

  @Test
  void identityAndGeneratedColumnsAreFilledAsThroughTheParent() {
    create(", k int generated always as identity, twice int generated always as (2 * n) stored");

    loaded(mixed(ROWS), ROWS, REPLACE);
    assertThat(DB.value("select count(distinct k) from t where twice = 2 * n"))
        .isEqualTo("" + ROWS);
    assertThat(isFrozen()).isEqualTo(DB.serverVersion() >= 17);
  }

  @Test
  void rowSecurityOfTheParentStillRefusesTheLoad() {
    create("");
    own("alter table t enable row level security, force row level security");

    assertThat(load(mixed(100), REPLACE).failure(ErrorCode.DATABASE))
        .contains("row-level security");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "replace"})
  void rowTriggerSeesFileOrder(String mode) {
    create(", arrival serial");
    trigger("before insert on p3 for each row", "return new");

    assertThat(loaded(mixed(MANY_ROWS), MANY_ROWS, "mode=" + mode).notes())
        .contains("out of file order");
    assertThat(DB.value("select bool_and(arrival = n + 1) from t")).isEqualTo("t");
  }

  @Test
  void rowMayReferToALaterOneInAnotherLeaf() {
    create(
        ", up_id int default 39, up_n int default 11999, primary key (id, n), foreign key (up_id, up_n) references t");

    loaded(mixed(ROWS), ROWS, REPLACE);
  }

  @Test
  void keyThatOnlyTheServerCanJudgeIsANote() {
    own("create table t (id int, n int) partition by list ((id + 0));" + leaves(LEAVES));

    assertThat(loaded(mixed(MANY_ROWS), MANY_ROWS).notes())
        .contains("Did not group the rows by partition: public.t is partitioned by an expression.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "replace"})
  void wrongGuessAtACollationLosesNothing(String mode) {
    own(
        "create collation numbers (provider = icu, locale = 'en-u-kn');"
            + "create table t (id int, n int, k text collate numbers) partition by range (k);"
            + IntStream.range(0, LEAVES)
                .mapToObj(
                    i ->
                        "create table p%d partition of t for values from ('%d') to ('%d');"
                            .formatted(i, 10 * i, 10 * i + 9))
                .collect(Collectors.joining()));

    loaded(
        file("id,n,k", ROWS, n -> n % LEAVES + "," + n + "," + (n % LEAVES * 10 + n % 9)),
        ROWS,
        "mode=" + mode);
    assertThat(DB.value("select bool_and(tableoid::regclass::text = 'p' || id) from t"))
        .isEqualTo("t");
  }

  @Test
  void appendLocksOnlyTheLeavesThatGetRows() throws SQLException {
    create("");
    own("create table idle partition of t default");
    try (Connection other = DB.connect()) {
      other.setAutoCommit(false);
      Sql.execute(other, "lock table idle in share mode");

      loaded(mixed(ROWS), ROWS, "lock-timeout=1s");
    }
  }

  @Test
  void eachLaneGroupsItsOwnRows() {
    create("");
    String bad = file("id,n", ROWS, n -> (n == 9000 ? LEAVES : n % LEAVES) + "," + n);

    assertThat(load(bad, "lanes=2", "chunk-size=16KiB").failure(ErrorCode.BAD_ROW))
        .startsWith("0.csv:9002: ");
    loaded(mixed(ROWS), ROWS, "lanes=2", "chunk-size=16KiB");
    assertThat(DB.value("select count(distinct xmin::text) from t")).isEqualTo("2");
  }

  @Test
  void rowsWithoutAPartitionAreRejects() {
    create("");

    screened("id,n\n1,1\n40,2\n,3\n39,4\n", "3 id", "4 id");
  }
}

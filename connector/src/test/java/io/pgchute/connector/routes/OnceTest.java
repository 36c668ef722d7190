package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Pipe;
import io.pgchute.core.input.Source;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Invariants 1 and 2: a load is whole or nothing, once, and the ledger says which. */
class OnceTest extends OnBothRoutes {
  private static final String ONE = "id,v\n1,a\n";

  @Test
  void rowsAndLedgerRowShareOneTransactionInFileOrder() {
    LoadResult result = run(Input.rows(1, 500).into("t"));

    assertThat(DB.rows("select id from t order by ctid"))
        .isEqualTo(IntStream.rangeClosed(1, 500).mapToObj(String::valueOf).toList());
    assertThat(DB.rows("select distinct xmin::text from t"))
        .containsExactly(ledger("xmin::text", result));
    assertThat(ledger("state, table_name, mode, rows_read, rows_loaded, files->0->>'name'", result))
        .isEqualTo("committed|public.t|append|500|500|rows-1.csv");
  }

  @Test
  void sameBytesAgainAreADuplicateAndNewBytesUnderTheSameNameLoad() {
    LoadResult first = load(ONE);
    LoadResult again = load(ONE, "null=NA");

    assertThat(again.state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(again.notes()).singleElement().asString().contains(first.loadId().toString());
    assertThat(ledger("state, files->0->>'sha256'", again))
        .isEqualTo("duplicate|" + DB.value("select encode(sha256(E'id,v\\n1,a\\n'), 'hex')"));
    assertThat(loaded("id,v\n2,b\n")).containsExactly("1|a", "2|b");
  }

  @Test
  void compressionDoesNotDisguiseADuplicate() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(Input.raw(ONE).bytes());
    }
    load(ONE);

    assertThat(run(new Input("in.csv.gz", packed.toByteArray()).into("t")).state())
        .isEqualTo(LoadState.DUPLICATE);
  }

  @Test
  void trueTwinsBothStay() {
    assertThat(loaded("id,v\n1,a\n1,a\n2,b\n")).containsExactly("1|a", "1|a", "2|b");
  }

  @Test
  void forceAnotherSkipOrAnEmptiedTableLetAFileLoadAgain() {
    String file = "1,a\n2,b\n";
    load(file);

    assertThat(load(file, "skip=0").state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(loaded(file, "skip=1")).hasSize(3);
    assertThat(loaded(file, "force")).hasSize(5);
    DB.execute("delete from t");
    load(ONE);
    assertThat(loaded(file)).hasSize(3);
  }

  @Test
  void tableThatATriggerKeepsEmptyStillKnowsItsFiles() {
    DB.execute(
        "create table kept (like t); create function pass() returns trigger language plpgsql as"
            + " $$ begin insert into kept values (new.*); return null; end $$;"
            + " create trigger pass before insert on t for each row execute function pass()");
    assertCommitted(load(ONE));

    assertThat(load(ONE).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(DB.rows("table kept")).containsExactly("1|a");

    DB.execute("alter table kept inherit t; truncate t");
    assertThat(loaded(ONE)).containsExactly("1|a");
  }

  @Test
  void emptinessThatAFailedLoadFoundStillCounts() {
    table("id int primary key, v text");
    load(ONE);
    DB.execute("truncate t; revoke select on t from " + LOADER.name());

    assertBadRow(load("id,v\n2,b\n2,again\n"), 3, null);

    assertThat(loaded(ONE)).containsExactly("1|a");
  }

  @Test
  void lockOnAPartitionThatGetsNoRowsFailsNoLoad() throws Exception {
    DB.execute(
        "drop table t; create table t (id int, v text) partition by list (id);"
            + " create table old partition of t for values in (1);"
            + " create table new partition of t default");
    load(ONE);

    try (Connection holder = Loads.holding(DB, "lock table old")) {
      assertCommitted(load("id,v\n2,b\n", "lock-timeout=50ms"));
      assertThat(load(ONE, "lock-timeout=50ms").state()).isEqualTo(LoadState.DUPLICATE);
    }
  }

  @Test
  void duplicateOutranksTheFailureThatItCausesEvenFromAPipe() {
    table("id int primary key, v text");
    Input file = Input.rows(1, 300);
    run(file.into("t"));

    assertThat(run(file.into("t")).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(run(file.into("t", "columns=nope")).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(run(file.into("t", "max-record-size=8")).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(run(new Pipe().write(file.bytes()).end().into("t")).state())
        .isEqualTo(LoadState.DUPLICATE);
    assertThat(run(Input.rows(300, 301).into("t")).state()).isEqualTo(LoadState.FAILED);
  }

  @Test
  void failedFileLoadsOnceItsCauseIsGone() {
    LoadResult failed = load("id,v\nx,a\n");

    assertThat(ledger("state, error->>'line', error->>'column'", failed)).isEqualTo("failed|2|id");
    table("id text, v text");
    assertThat(loaded("id,v\nx,a\n")).containsExactly("x|a");
  }

  @Test
  void idThatRunsAgainGivesItsFirstOutcomeEvenWithForce() throws Exception {
    Load load = Input.raw(ONE).into("t", "force");
    LoadResult first = run(load);
    LoadResult second = run(load);

    assertCommitted(second);
    assertThat(second.rows()).isEqualTo(first.rows());
    assertThat(rows()).containsExactly("1|a");
    assertThat(route().status(load.id()).orElseThrow().files()).containsExactly("in.csv");
    assertThat(route().status(UUID.randomUUID())).isEmpty();
  }

  @Test
  void racingRunsOfOneIdAndOfOneFileLoadItOnce() throws Exception {
    Load load = sized(Input.rows(1, 50).into("t"));
    List<FutureTask<LoadResult>> runs =
        List.of(
            Loads.start(route(), load),
            Loads.start(route(), load),
            Loads.start(route(), sized(Input.rows(1, 50).into("public.T"))));

    assertThat(runs.get(0).get().state()).isEqualTo(runs.get(1).get().state());
    assertThat(List.of(runs.get(0).get().state(), runs.get(2).get().state()))
        .containsExactlyInAnyOrder(LoadState.COMMITTED, LoadState.DUPLICATE);
    assertThat(rows()).hasSize(50);
  }

  @Test
  void severalFilesCommitTogetherOrNotAtAll() {
    Input first = Input.of("a.csv", ONE);
    Input empty = Input.of("empty.csv", "");
    Input second = Input.of("b.csv", "v;id\nb;2\n");

    LoadResult failed = run(together(first, second, Input.of("c.csv", "id,v\n3,c\nx,d\n")));
    assertThat(assertBadRow(failed, 3, "id")).startsWith("c.csv:3: ");
    assertFailed(run(together(first, Input.of("copy.csv", ONE))), ErrorCode.PARTLY_DUPLICATE);

    assertThat(run(together(first, empty, second)).files())
        .containsExactly("a.csv", "empty.csv", "b.csv");
    assertThat(run(together(first, empty, second)).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(run(together(Input.rows(7, 8), second)).error().describe()).startsWith("b.csv: ");
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void cancelStopsARunningLoadForGood() throws Exception {
    table("id int primary key, v text");
    Load load = sized(Input.rows(1, 3).into("t", "lock-timeout=1h"));
    try (Connection holder = Loads.holding(DB, "insert into t values (3, 'held')")) {
      FutureTask<LoadResult> result = Loads.start(route(), load);
      Loads.awaitBlocked(DB, load);
      assertThat(route().status(load.id()).orElseThrow().state()).isEqualTo(LoadState.PENDING);

      assertThat(route().cancel(load.id()).state()).isEqualTo(LoadState.CANCELLED);
      assertThat(result.get().state()).isEqualTo(LoadState.CANCELLED);
      assertThat(result.get().files()).containsExactly("rows-1.csv");
    }

    assertThat(Loads.run(route(), load).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(rows()).isEmpty();
  }

  @Test
  void cancelBarsALoadThatHasNotBegunAndLeavesOneThatHasCommitted() throws Exception {
    Load early = Input.rows(1, 2).into("t");

    assertThat(route().cancel(early.id()).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(run(early).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(route().cancel(load(ONE).loadId()).state()).isEqualTo(LoadState.COMMITTED);
    assertThat(rows()).containsExactly("1|a");
  }

  private static Load together(Source... files) {
    return new Load(UUID.randomUUID(), Input.spec("t"), List.of(files));
  }

  private static String ledger(String columns, LoadResult result) {
    return DB.rows(
            "select " + columns + " from pgchute.loads where load_id = '" + result.loadId() + "'")
        .get(0);
  }
}

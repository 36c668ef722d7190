package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.history.LoadFilter;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.topics.client.ReplayStep;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A replay by filter leaves a table as its loads, taken in their order, would. */
class ReplaySeriesTest extends WithSink {
  private static final String BY_FILE = "delete-matching=v={file}";

  @BeforeEach
  void start() {
    sink.with("modes.allowed", "*").start();
  }

  @Test
  void aSeriesThatStoppedIsRunAgainInItsFirstOrder() {
    commit(file("mon.csv", 1).into("t", "mode=replace"));
    commit(file("tue.csv", 2).into("t", "mode=replace"));
    commit(plan(LoadState.COMMITTED).get(0).load());

    List<ReplayStep> steps = replay(LoadState.COMMITTED);

    assertThat(ids(db)).containsExactly(2);
    assertThat(steps.get(2).remarks()).singleElement().asString().contains("It runs after load");
  }

  @Test
  void aFailedLoadDoesNotTakeThePlaceOfANewerOne() {
    db.execute("alter table t add constraint closed check (false)");
    run(file("mon.csv", 1).into("t", "mode=replace"));
    Load tuesday = file("tue.csv", 2).into("t", "mode=replace");
    run(tuesday);
    db.execute("alter table t drop constraint closed; alter table u add check (id > 3)");
    commit(route.replayOf(tuesday.id(), LoadSpec.EMPTY));
    run(Input.raw("3,acme\n").into("u", "delete-matching=v=acme"));
    commit(Input.raw("4,acme\n").into("u", "delete-matching=v=acme"));
    db.execute("alter table u drop constraint u_id_check");

    replay(LoadState.FAILED);

    assertThat(db.rows("select id from t union all select id from u")).containsExactly("2", "4");
  }

  @Test
  void aCopyGetsTheRedoneRowsAndNotTheBadOnes() {
    commit(file("a.csv", 1).into("t", "set=v={file}", "null=1"));
    commit(file("a.csv", 1).into("t", "set=v={file}", BY_FILE, "force"));
    Load bad = file("b.csv", -2).into("t", "set=v={loadId}");
    commit(bad);
    commit(file("b.csv", 2).into("t", "set=v={loadId}", "delete-matching=v=" + bad.id()));

    replay(LoadState.COMMITTED, "table=u");

    assertThat(db.rows("select id from u")).containsExactly("1", "2");
  }

  @Test
  void aRedoDoesNotDeleteCorrectedRejectsUnannounced() {
    commit(file("a.csv", 1).into("t", "set=v={file}"));
    Load corrected = file("a.csv.rejects.csv", 2).into("t", "set=v=a.csv");
    commit(corrected);
    LoadFilter source = new LoadFilter(null, "a.csv", null, null, Set.of(), 9);

    assertThat(plan(LoadState.COMMITTED, BY_FILE, "force").get(1).refusal())
        .asString()
        .contains("reject file");
    assertThat(route.replaysOf(source, Input.options(BY_FILE, "force")).get(0).remarks())
        .singleElement()
        .asString()
        .contains("newer rows of load " + corrected.id());
  }

  private static Input file(String name, int id) {
    return Input.of(name, "id\n" + id + "\n");
  }

  private List<ReplayStep> plan(LoadState state, String... overrides) {
    LoadFilter filter = new LoadFilter(null, null, null, null, Set.of(state), LoadFilter.NO_LIMIT);
    return route.replaysOf(filter, Input.options(overrides));
  }

  private List<ReplayStep> replay(LoadState state, String... overrides) {
    List<ReplayStep> steps = plan(state, overrides);
    assertThat(steps).isNotEmpty().allMatch(step -> step.refusal() == null);
    steps.stream().filter(step -> step.load() != null).forEach(step -> run(step.load()));
    return steps;
  }
}

package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.connector.rig.Pipe;
import io.pgchute.core.connection.Database;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TestDatabase;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only a load of tens of megabytes meets: a second session, and several COPY statements. */
@Timeout(180)
class LargeLoadTest {
  private static final int ROWS = 80_000;
  private static final String LINES = ("1," + "x".repeat(1000) + "\n").repeat(ROWS);

  @AutoClose private final TestDatabase db = TestDatabase.create();
  private final TestDatabase.Role role = db.createRole();
  private final Route route = DirectRoute.requiringLedger(Database.resolve(role.uri(), Map.of()));

  @BeforeEach
  void createTable() {
    db.execute("create table t (id int check (id > 0), v text); grant insert on t to public");
    db.execute("grant create on database " + db.name() + " to " + role.name());
  }

  @Test
  void sessionThatWakesTheWalWriterAlsoConvertsValues() throws Exception {
    db.execute("alter role " + role.name() + " connection limit 2");
    Pipe pipe = new Pipe().write(Input.raw(LINES).bytes());
    Load load = pipe.into("t", "workers=1");
    FutureTask<LoadResult> result = Loads.start(route, load);
    String nudged =
        "select 1 from pg_stat_activity where query = 'select pg_catalog.pg_current_xact_id()'"
            + (" and application_name like '%" + load.id() + "'");
    Loads.await().until(() -> !db.rows(nudged).isEmpty());

    pipe.write(Input.raw(" 2 ,for the server\n").bytes()).end();

    assertThat(result.get().rows().loaded()).isEqualTo(ROWS + 1);
    assertThat(db.value("select sum(id), count(distinct xmin::text) from t"))
        .isEqualTo(ROWS + 2 + "|1");
  }

  @Test
  void oneConnectionIsEnough() {
    db.execute("alter role " + role.name() + " connection limit 1");

    assertThat(Loads.run(route, Input.raw(LINES).into("t")).rows().loaded()).isEqualTo(ROWS);
  }

  @Test
  void rowThatALaterStatementRefusesHasItsLineAndUndoesTheEarlierOnes() {
    LoadResult result = Loads.run(route, Input.raw(LINES + "2,\"a\nb\"\n-1,c\n").into("t"));

    assertThat(result.error().line()).isEqualTo(ROWS + 3);
    assertThat(db.rows("select 1 from t limit 1")).isEmpty();
  }
}

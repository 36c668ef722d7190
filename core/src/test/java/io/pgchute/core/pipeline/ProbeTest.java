package io.pgchute.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.route.Route;
import io.pgchute.testkit.TestDatabase;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProbeTest {
  @Test
  void probeCreatesNothingWhereCheckCreatesTheLedger() {
    String schemas = "SELECT count(*) FROM pg_namespace WHERE nspname = 'pgchute'";
    try (TestDatabase db = TestDatabase.create();
        Route route = DirectRoute.requiringLedger(Database.resolve(db.uri(), Map.of()))) {
      route.probe();
      assertThat(db.rows(schemas)).containsExactly("0");
      route.check();
      assertThat(db.rows(schemas)).containsExactly("1");
    }
  }
}

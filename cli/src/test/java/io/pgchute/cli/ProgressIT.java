package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Sql;
import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.TcpProxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressIT extends WithTable {
  private static final String WAITING =
      "select load_id from pgchute.progress where blocked_by <> '{}'";

  private Connection lockTable() throws SQLException {
    Connection holder = db.connect();
    holder.setAutoCommit(false);
    Sql.execute(holder, "lock t");
    return holder;
  }

  private Launch blockedLoad(String text) {
    file("a.csv", text);
    return direct("load", "a.csv", "--table", "t", "--lock-timeout", "1h")
        .says("waiting: a lock on public.t, behind process")
        .until(() -> !db.rows(WAITING).isEmpty());
  }

  @Test
  void killedClientLeavesNoRowThoughItsSessionStillWaits() throws SQLException {
    try (Connection holder = lockTable();
        Launch watch = direct("status", "--watch")) {
      try (Launch load = blockedLoad("1,a\n")) {
        watch.until(() -> watch.out().contains("a.csv > public.t: waiting: a lock on public.t"));
        assertThat(load.out()).isEmpty();
      }

      watch.until(() -> db.rows("table pgchute.progress").isEmpty());
      assertThat(db.rows("select from pg_locks where relation = 't'::regclass and not granted"))
          .hasSize(1);
      holder.rollback();
      watch.until(() -> watch.out().contains("a.csv > public.t: stopped, with no outcome."));
      watch.terminate().exits(0);
    }
  }

  @Test
  void statusOfOneLoadShowsItsProgressAndAWatchEndsAsItDoes() throws SQLException {
    try (Connection holder = lockTable();
        Launch load = blockedLoad("x,a\ny,b\n")) {
      String id = db.value(WAITING);
      CliTest.Ran text = CliTest.run("status " + id + " --db " + db.uri());
      assertThat(text.out()).contains("file   a.csv", "now    waiting: a lock on public.t");
      JsonObject json =
          JsonObject.parse(CliTest.run("status " + id + " --json --db " + db.uri()).out());
      assertThat(json.object("progress").integers("blockedBy")).hasSize(1);

      try (Launch watch = direct("status", id, "--watch")) {
        watch.until(() -> watch.out().contains("waiting"));
        holder.rollback();

        load.exits(1);
        assertThat(watch.exits(1).out()).contains("state  failed");
      }
    }
  }

  @Test
  void watchRidesOutAnOutageAndTellsEachOutcomeThatItsFilterAdmitsOnce() {
    db.execute("create table u (like t)");
    Path file = file("a.csv", "1,a\n");
    try (TcpProxy proxy = outage();
        Launch watch =
            Launch.start(
                dir, "status", "--watch", "--json", "--table", "t", "--db", uriThrough(proxy))) {
      watch.says("Trying again.");
      proxy.refuse(false);
      watch.says("Connected again.");
      proxy.refuse(true);
      CliTest.run("load " + file + " --table u --db " + db.uri());
      CliTest.run("load " + file + " --table t --db " + db.uri());
      proxy.refuse(false);
      watch.until(() -> watch.out().matches("(?s).*committed.*\n.*\n"));

      List<JsonObject> frames = watch.terminate().exits(0).objects();
      assertThat(frames.get(0).has("error")).isTrue();
      assertThat(frames.stream().flatMap(frame -> frame.objects("ended").stream()))
          .map(result -> result.string("table"))
          .containsExactly("public.t");
    }
  }
}

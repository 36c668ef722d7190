package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.TcpProxy;
import java.sql.Connection;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LoadIT extends WithTable {
  @Test
  void loadsAFileOnceAndStatusAndCancelKnowIt() {
    file("a.csv", "id,v\n1,a\n2,b\n");
    Launch first = direct("load", "a.csv", "--table", "t", "--json", "--profile").exits(0);
    assertThat(first.json().integer("rowsLoaded")).isEqualTo(2);
    assertThat(first.json().has("profile")).isTrue();
    assertThat(first.err()).contains("a.csv: loaded 2 rows into public.t", "Bottleneck");

    Launch again = direct("load", "a.csv", "--table", "t").exits(0);
    assertThat(again.out()).isEmpty();
    assertThat(again.err()).contains("--force");

    String id = first.json().string("loadId");
    assertThat(direct("status", id).exits(0).out()).contains("state  committed", "loaded 2 rows");
    assertThat(direct("cancel", id).exits(1).err()).contains("had committed already");
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void statusOfAnUnknownLoadDoesNotCallItFailed() {
    Launch run = direct("status", UUID.randomUUID().toString(), "--json").exits(1);
    assertThat(run.json().names()).containsExactly("error");
    assertThat(run.err()).contains("There is no load");
  }

  @Test
  void cancelOfAnUnknownLoadDoesNotLookLikeASuccess() {
    assertThat(direct("cancel", UUID.randomUUID().toString()).exits(1).err())
        .contains("There is no load", "nothing was stopped");
  }

  @Test
  void warnsOfAFirstRowThatNoTypeCouldTellFromAHeader() {
    db.execute("CREATE TABLE people (name text, email text)");
    file("unknown.csv", "Who,Where\nAda,a@x\n");
    file("known.csv", "E-mail,Name\nb@x,Bo\n");
    file("numbers.csv", "1,a\n");
    assertThat(direct("load", "unknown.csv", "--table", "people", "--quiet").exits(0).err())
        .startsWith("Warning: The first line");
    assertThat(direct("load", "known.csv", "--table", "people", "--quiet").exits(0).err())
        .isEmpty();
    assertThat(direct("load", "numbers.csv", "--table", "t", "--quiet").exits(0).err()).isEmpty();
    assertThat(db.rows("TABLE people")).containsExactly("Who|Where", "Ada|a@x", "Bo|b@x");
  }

  @Test
  void oneBadFileKeepsAllOfThemOut() {
    file("a.csv", "id,v\n1,a\n");
    file("b.csv", "id,v\n2,b\nx,c\n");
    Launch run = direct("load", "a.csv", "b.csv", "--table", "t", "--json").exits(1);
    assertThat(run.err()).startsWith("b.csv:3: column \"id\"").hasLineCount(1);
    assertThat(run.json().object("error").integer("line")).isEqualTo(3);
    assertThat(rows()).isEmpty();
  }

  @Test
  void eachStopsAtAFailureAndARerunGoesOnFromThere() {
    file("1.csv", "id,v\n1,a\n");
    file("2.csv", "id,v\nx,b\n");
    file("3.csv", "id,v\n3,c\n");
    db.execute("ALTER TABLE t ADD n serial");
    String[] command = {"load", "3.csv", "1.csv", "2.csv", "--table", "t", "--each", "--json"};
    Launch stopped = direct(command).exits(1);
    assertThat(stopped.objects())
        .map(o -> o.string("state"))
        .containsExactly("committed", "failed");
    assertThat(stopped.err()).contains("1 later file");

    file("2.csv", "id,v\n2,b\n");
    assertThat(direct(command).exits(0).objects())
        .map(o -> o.string("state"))
        .containsExactly("duplicate", "committed", "committed");
    // A row that was written and rolled back would have used up a number.
    assertThat(rows()).containsExactly("1|a|1", "2|b|2", "3|c|3");
  }

  @Test
  void readsStdinQuietly() throws Exception {
    Launch run = direct("load", "-", "--table", "t", "--quiet").send("v,id\na,1\n").endInput();
    assertThat(run.exits(0).err()).isEmpty();
    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void signalRollsBackALoadWhosePipeHasStalled() throws Exception {
    try (Launch run = direct("load", "-", "--table", "t", "--json", "--chunk-size", "4096")) {
      run.send("1,aaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n".repeat(100_000));
      assertThat(run.terminate().exits(1).json().string("state")).isEqualTo("cancelled");
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void signalEndsAWaitForALock() throws Exception {
    file("a.csv", "1,a\n");
    try (Connection holder = db.connect()) {
      holder.setAutoCommit(false);
      holder.createStatement().execute("LOCK t");
      try (Launch run = direct("load", "a.csv", "--table", "t", "--json", "--lock-timeout", "1h")) {
        run.until(
            () ->
                !db.rows("SELECT 1 FROM pg_locks WHERE relation = 't'::regclass AND NOT granted")
                    .isEmpty());
        assertThat(run.terminate().exits(1).json().string("state")).isEqualTo("cancelled");
      }
    }
    assertThat(rows()).isEmpty();
  }

  @Test
  void warnsOfAMissingLedgerEvenWhenQuiet() {
    var role = db.createRole();
    db.execute("GRANT INSERT ON t TO " + role.name());
    file("a.csv", "1,a\n");
    Launch run = Launch.start(dir, "load", "a.csv", "--table", "t", "--quiet", "--db", role.uri());
    assertThat(run.exits(0).err()).startsWith("Warning: No ledger");
    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void unreachableDatabaseIsNamedWithoutItsPassword() {
    file("a.csv", "1,a\n");
    try (TcpProxy proxy = outage()) {
      Launch run =
          Launch.start(dir, "load", "a.csv", "--table", "t", "--json", "--db", uriThrough(proxy));
      JsonObject error = run.exits(1).json().object("error");
      assertThat(error.string("code")).isEqualTo("database-unreachable");
      assertThat(run.err()).contains(":" + proxy.port()).hasLineCount(1);
      assertThat(run.toString()).doesNotContain(db.password());
    }
  }
}

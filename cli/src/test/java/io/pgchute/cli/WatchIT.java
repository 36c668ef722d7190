package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TcpProxy;
import org.junit.jupiter.api.Test;

class WatchIT extends WithTable {
  @Test
  void onceTakesEveryFileAndExitsWithTheWorstResult() {
    file("in/t/1.csv", "x;a\n");
    file("in/t/2.csv", "2;-\n");
    Launch run = direct("watch", "in", "--once", "--ready", "rename", "--null", "-", "--json");
    assertThat(run.exits(1).objects())
        .map(o -> o.string("state"))
        .containsExactly("failed", "committed");
    assertThat(run.err()).contains("in/_failed/t/1.csv");
    assertThat(dir.resolve("in/_done/t/2.csv")).exists();
    assertThat(rows()).containsExactly("2|∅");
  }

  @Test
  void rulesAndHoldsDecideTheExitCodeOfEachRun() {
    String[] watch = {
      "watch",
      "in",
      "--once",
      "--quiet-period",
      "0s",
      "--rules",
      "rules",
      "--on-failure",
      "hold",
      "--keep-done",
      "0s"
    };
    file("in/vendor/1.csv", "x,a\n");
    file("in/vendor/2.csv", "2,\\N\n");
    assertThat(direct(watch).exits(2).err()).contains("--rules rules is not a folder");

    file("rules/vendor/pgchute.properties", "table=t\nnul=\\N\n");
    assertThat(direct(watch).exits(1).err()).containsOnlyOnce("rules/vendor/pgchute.properties:2");

    file("rules/vendor/pgchute.properties", "table=t\nnull=\\N\n");
    assertThat(direct(watch).exits(1).err()).contains("_failed/vendor/1.csv holds back");
    assertThat(direct(watch).exits(1).err()).contains("holds back 1 file");

    file("in/vendor/1.csv", "1,a\n");
    direct(watch).exits(0);
    assertThat(rows()).containsExactly("1|a", "2|∅");
    direct(watch).exits(0);
    assertThat(dir.resolve("in/_done/vendor")).isEmptyDirectory();
  }

  @Test
  void onceFailsWhenTheDatabaseIsUnreachable() {
    file("in/t.csv", "1,a\n");
    try (TcpProxy proxy = outage()) {
      Launch run = Launch.start(dir, "watch", "in", "--once", "--db", uriThrough(proxy));
      assertThat(run.exits(1).err()).contains(":" + proxy.port());
    }
    assertThat(dir.resolve("in/t.csv")).exists();
  }

  @Test
  void waitsOutAnOutageAndStopsCleanlyOnASignal() {
    file("in/t.csv", "1,a\n");
    try (TcpProxy proxy = outage();
        Launch run =
            Launch.start(
                dir, "watch", "in", "--quiet-period", "100ms", "--db", uriThrough(proxy))) {
      run.says("Waiting: ");
      proxy.refuse(false);
      run.says("loaded 1 row").terminate().exits(0);
    }
    assertThat(rows()).containsExactly("1|a");
  }
}

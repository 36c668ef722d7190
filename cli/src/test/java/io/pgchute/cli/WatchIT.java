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

package io.pgchute.cli.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.LoadState;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HealthTest extends WithPage {
  @Test
  void isUpOnlyBetweenTheBridgesStartAndItsEnd() {
    assertHealth(503, "starting", "The folder is not watched yet.");
    assertThat(get("metrics").body()).contains("\npgchute_up 0.0\n");
    startBridge();
    assertHealth(200, "serving", null);
    page.stopping("The connector failed: it has.");
    assertHealth(503, "stopping", "The connector failed: it has.");
  }

  @Test
  void standingByAHoldAndAFailedLoadAreHealthy() {
    counters.add(result(UUID.randomUUID(), LoadState.FAILED, "t", null));
    state = state(true, null, 3, "t is held.");
    startBridge();
    assertHealth(200, "serving", null);
    state = state(false, null, 0);
    assertHealth(200, "standing-by", null);
  }

  @Test
  void noticesAnOutageAndItsEndWhileIdle() {
    startBridge();
    assertHealth(200, "serving", null);
    route.outage = "It is gone.";
    pass(1);
    assertHealth(503, "outage", "It is gone.");
    route.outage = null;
    pass(1);
    assertHealth(200, "serving", null);
  }

  @Test
  void theBridgesOwnTroubleCountsWhileFilesWaitAndNoneLoads() {
    startBridge();
    state = state(true, "No ledger.", 1);
    assertHealth(503, "outage", "No ledger.");
    UUID retry = UUID.randomUUID();
    page.listener().started(retry, "a.csv", "t");
    assertHealth(200, "serving", null);
    page.listener().returned(retry);
    assertHealth(503, "outage", "No ledger.");
    state = state(true, "No ledger.", 0);
    assertHealth(200, "serving", null);
    state = state(false, "The inbox cannot be served.", 0);
    assertHealth(503, "outage", "The inbox cannot be served.");
  }

  @Test
  void routeThatNeverAnswersIsAnOutageAndIsAskedOnce() {
    startBridge();
    assertHealth(200, "serving", null);
    route.answers = new CompletableFuture<>();
    pass(5);
    get("status.json");
    pass(5);
    assertHealth(503, "outage", "The database or the broker has not answered for 5 s or more.");
    assertThat(route.asked).containsExactlyInAnyOrder("check", "check", "running");
  }

  @Test
  void metricsGiveTheBridgesFigures() {
    String table = "public.\"a\\b\nc\"";
    counters.add(result(UUID.randomUUID(), LoadState.COMMITTED, table, null));
    counters.add(result(UUID.randomUUID(), LoadState.FAILED, "missing", null));
    page.listener().started(UUID.randomUUID(), "a.csv", "t");
    state = state(true, null, 3, "a", "b");
    startBridge();
    List<String> samples = get("metrics").body().lines().filter(l -> !l.startsWith("#")).toList();
    String commit = "pgchute_last_commit_timestamp_seconds{table=\"public.\\\"a\\\\b\\nc\\\"\"} ";
    assertThat(samples)
        .filteredOn(line -> line.startsWith(commit))
        .map(line -> Math.round(1000 * Double.parseDouble(line.substring(commit.length()))))
        .containsExactly(counters.lastCommits().get(table).toEpochMilli());
    assertThat(samples)
        .filteredOn(line -> !line.startsWith(commit))
        .containsExactlyInAnyOrder(
            "pgchute_up 1.0",
            "pgchute_serving 1.0",
            "pgchute_running_loads 1.0",
            "pgchute_waiting_files 3.0",
            "pgchute_oldest_waiting_file_age_seconds 90.0",
            "pgchute_holds 2.0",
            "pgchute_loads_total{state=\"committed\"} 1.0",
            "pgchute_loads_total{state=\"duplicate\"} 0.0",
            "pgchute_loads_total{state=\"failed\"} 1.0",
            "pgchute_loads_total{state=\"cancelled\"} 0.0",
            "pgchute_rows_total{outcome=\"loaded\"} 7.0",
            "pgchute_rows_total{outcome=\"rejected\"} 2.0",
            "pgchute_rows_total{outcome=\"skipped\"} 1.0",
            "pgchute_input_bytes_total 300.0",
            "pgchute_fallbacks_total 2.0");
  }

  private void assertHealth(int code, String status, String reason) {
    Fetched health = get("health");
    assertThat(health.json().string("status")).isEqualTo(status);
    assertThat(health.json().optionalString("reason")).isEqualTo(reason);
    assertThat(health.status()).isEqualTo(code);
  }
}

package io.pgchute.cli.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.bridge.BridgeListener;
import io.pgchute.core.history.PastLoad;
import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import io.pgchute.core.result.Progress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the page is told about loads. */
class ReportTest extends WithPage {
  private static final Instant NIGHT = Instant.parse("2020-03-01T02:00:00Z");

  private final UUID id = UUID.randomUUID();
  private final BridgeListener bridge = page.listener();

  @Test
  void routeIsAskedOnlyWhileSomeoneLooksAndOnceForAll() {
    startBridge();
    pass(60);
    assertThat(route.asked).isEmpty();
    IntStream.range(0, 20).parallel().forEach(i -> answered());
    assertThat(route.asked).containsExactlyInAnyOrder("check", "running", "history");

    route.asked.clear();
    route.running.add(running(id, "writing"));
    pass(1);
    reportWhen(report -> report.objects("running").size() == 1);
    assertThat(route.asked).containsExactly("running");
  }

  @Test
  void anotherProcessesLoadGoesFromRunningToRecentInOneStep() {
    route.running.add(running(id, "writing"));
    startBridge();
    answered();
    route.running.clear();
    route.history.add(past(id, 0));
    pass(1);
    assertThat(ids(reportWhen(report -> report.objects("running").isEmpty()), "recent"))
        .containsExactly(id);

    UUID tooShortToBeSeen = UUID.randomUUID();
    route.history.add(past(tooShortToBeSeen, 1));
    pass(10);
    reportWhen(report -> ids(report, "recent").equals(List.of(tooShortToBeSeen, id)));
  }

  @Test
  void outageLeavesTheLastAnswerWithTheReason() {
    UUID own = UUID.randomUUID();
    UUID others = UUID.randomUUID();
    route.running.addAll(List.of(running(own, "writing"), running(others, "writing")));
    route.history.add(past(id, 0));
    bridge.started(own, "a.csv", "t");
    startBridge();
    String surveyedAt = answered().string("surveyedAt");
    route.outage = "It is gone.";
    bridge.returned(own);
    pass(1);
    JsonObject report = reportWhen(latest -> latest.has("reason"));
    assertThat(report.string("surveyProblem")).isEqualTo("It is gone.");
    assertThat(report.string("surveyedAt")).isEqualTo(surveyedAt);
    assertThat(ids(report, "running")).containsExactly(others);
    assertThat(ids(report, "recent")).containsExactly(id);
  }

  @Test
  void publishingIsMeasuredHereAndLaterPhasesAreTheRoutes() {
    route.running.add(running(id, "indexing"));
    startBridge();
    Progress.Listener progress = bridge.started(id, "a.csv", "t");
    progress.update(new Progress(Progress.Phase.PUBLISHING, 100, 2000, 10, ""));
    pass(4);
    progress.update(new Progress(Progress.Phase.PUBLISHING, 500, 2000, 50, ""));
    JsonObject load = only(answered(), "running");
    assertThat(load.string("phase")).isEqualTo("publishing");
    assertThat(
            Stream.of("percent", "bytesPerSecond", "rowsPerSecond", "etaSeconds").map(load::number))
        .containsExactly(25.0, 100.0, 10.0, 15.0);

    progress.update(new Progress(Progress.Phase.WRITING, 2000, 2000, 200, ""));
    assertThat(only(answered(), "running").string("phase")).isEqualTo("indexing");
  }

  @Test
  void loadRunsOnlyWhileTheRouteHasIt() {
    startBridge();
    Progress.Listener progress = bridge.started(id, "a.csv", "t");
    bridge.returned(id);
    assertThat(answered().objects("running")).isEmpty();
    progress.update(new Progress(Progress.Phase.WRITING, 500, -1, 5, ""));
    JsonObject retried = only(answered(), "running");
    assertThat(retried.integer("rows")).isEqualTo(5);
    assertThat(retried.has("percent") || retried.has("etaSeconds")).isFalse();
  }

  @Test
  void filedLoadShowsAtOnceAndKeepsWhatTheLedgerCannotKnow() {
    route.running.add(running(id, "committing"));
    startBridge();
    answered();
    Problem changed = Problem.of(ErrorCode.INPUT_CHANGED, "It changed.");
    bridge.finished(result(id, LoadState.COMMITTED, "t", changed), Path.of("_failed/t/a.csv"));
    assertThat(answered().objects("running")).isEmpty();
    assertThat(ids(answered(), "recent")).containsExactly(id);

    route.running.clear();
    route.history.add(past(id, 0));
    pass(1);
    JsonObject load = only(reportWhen(r -> only(r, "recent").has("connector")), "recent");
    assertThat(load.object("error").string("message")).isEqualTo("It changed.");
    assertThat(load.string("movedTo")).isEqualTo("_failed/t/a.csv");
    assertThat(load.string("mode")).isEqualTo("append");
  }

  @Test
  void recentLoadsAreBoundedAndSentOnlyWhenTheyChange() {
    IntStream.range(0, Surveyor.RECENT).forEach(i -> route.history.add(past(UUID.randomUUID(), i)));
    startBridge();
    String path = "status.json?known=" + answered().string("recentTag");
    assertThat(get(path).json().names()).contains("running").doesNotContain("recent");
    bridge.finished(result(id, LoadState.FAILED, "t", null), Path.of("a.csv"));
    assertThat(ids(get(path).json(), "recent"))
        .hasSize(Surveyor.RECENT)
        .startsWith(id)
        .doesNotContain(route.history.get(0).result().loadId());
  }

  private JsonObject answered() {
    return reportWhen(report -> report.has("surveyedAt") && !report.has("reason"));
  }

  private static JsonObject only(JsonObject report, String list) {
    assertThat(report.objects(list)).hasSize(1);
    return report.objects(list).get(0);
  }

  private static List<UUID> ids(JsonObject report, String list) {
    return report.objects(list).stream().map(l -> UUID.fromString(l.string("loadId"))).toList();
  }

  private static RunningLoad running(UUID id, String phase) {
    RunningLoad.Gauge gauge = new RunningLoad.Gauge(0, 0, null, null, null, 1, null, null);
    return new RunningLoad(id, "public.t", List.of("a.csv"), "shop", NIGHT, phase, "", gauge);
  }

  private static PastLoad past(UUID id, int minute) {
    Instant end = NIGHT.plusSeconds(60L * minute + 2);
    LoadResult result = result(id, LoadState.COMMITTED, "public.t", null);
    return new PastLoad(result, "append", end.minusSeconds(2), end, "shop", null);
  }
}

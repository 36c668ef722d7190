package io.pgchute.topics.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.Progress;
import io.pgchute.core.result.Step;
import io.pgchute.topics.message.Figures;
import io.pgchute.topics.message.Request;
import io.pgchute.topics.message.Status;
import io.pgchute.topics.message.UnreadableMessage;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnderwayTest {
  private static final Instant NOW = Instant.parse("2026-03-01T09:00:00Z");
  private static final Progress WRITING = new Progress(Progress.Phase.WRITING, 25, 100, 7, "");

  private static Undecided load(Undecided.Stage stage, String age, String heardAgo) {
    UUID id = UUID.randomUUID();
    Request request =
        new Request(
            new JsonObject().put("table", "t"), List.of("a.csv"), List.of("east"), ago(age), null);
    Status.Running word =
        heardAgo == null
            ? null
            : new Status.Running(
                "east",
                id,
                WRITING,
                new Figures(ago(heardAgo), "public.t", 1.0, 5.0, 25.0, 15.0, 42, List.of()));
    return new Undecided(id, request, "east", stage, 100, word);
  }

  private static Instant ago(String duration) {
    return NOW.minus(Duration.parse(duration));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BEGUN      | PT1M  |      | publishing:
          BEGUN      | PT1H  |      | publishing: not sealed yet; its publisher may have died
          BEGUN      | PT25H |      | ''
          SEALED     | PT1M  |      | waiting: connector east
          CANCELLING | PT1M  |      | waiting: connector east to cancel it
          SEALED     | P8D   |      | ''
          SEALED     | P8D   | PT5S | writing:
          SEALED     | PT1H  | PT1M | waiting: connector east, silent since 2026-03-01T08:59:00Z
          SEALED     | P9D   | P8D  | ''
          """)
  void silenceIsToldAndAtLastForgotten(
      Undecided.Stage stage, String age, String heardAgo, String told) {
    List<RunningLoad> loads = Underway.of(List.of(load(stage, age, heardAgo)), NOW);

    assertThat(
            loads.stream().map(it -> it.phase() + ": " + it.detail()).findAny().orElse("").strip())
        .isEqualTo(told);
  }

  @Test
  void wordOnOneLoadVouchesForTheConnectorsOthers() {
    List<RunningLoad> loads =
        Underway.of(
            List.of(
                load(Undecided.Stage.SEALED, "PT1H", "PT1H"),
                load(Undecided.Stage.SEALED, "PT1H", "PT1S")),
            NOW);

    assertThat(loads)
        .map(RunningLoad::gauge)
        .hasSize(2)
        .containsOnly(new RunningLoad.Gauge(7, 25, 100L, 1.0, 5.0, 3600, 25.0, 15.0));
  }

  @Test
  void stepTravelsBesideAPhaseThatEveryReleaseKnows() throws UnreadableMessage {
    Status.Running sent =
        new Status.Running(
            "east",
            UUID.randomUUID(),
            Step.INDEXING.after(WRITING, "building i, 1 of 2", 12.5),
            new Figures(NOW, "public.t", null, null, 12.5, 70.0, 42, List.of(7, 0)));

    assertThat(Status.read(ByteBuffer.wrap(sent.toBytes()))).isEqualTo(sent);
    assertThat(new String(sent.toBytes(), UTF_8))
        .contains("\"phase\":\"committing\"", "\"step\":\"indexing\"");
  }
}

package io.pgchute.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.history.RunningLoad;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LiveDisplayTest {
  private static final String ERASE = "\r\u001b[K";

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  private LiveDisplay display(boolean interactive, int rows, int columns) {
    PrintStream stream = new PrintStream(screen, true, UTF_8);
    Terminal terminal = new Terminal(stream, stream, interactive, new Secrets(List.of()));
    return new LiveDisplay(terminal, false, () -> new ScreenSize(rows, columns));
  }

  private static RunningLoad load(String file, String phase, String detail) {
    RunningLoad.Gauge gauge = new RunningLoad.Gauge(1, 1, 2L, null, null, 3, 50.0, 61.0);
    return new RunningLoad(
        new UUID(0, file.length()), "t", List.of(file), null, Instant.EPOCH, phase, detail, gauge);
  }

  private static LiveDisplay.Frame frame(RunningLoad... loads) {
    return new LiveDisplay.Frame(List.of(loads), List.of(), List.of());
  }

  @Test
  void barsFitTheScreenPutWorkFirstAndAreAllErased() {
    RunningLoad queued = load("q", "waiting", "its turn");
    try (LiveDisplay display = display(true, 4, 50)) {
      display.show(
          frame(queued, queued, load("a\u001b\n", "indexing", "building i, 1 of 2"), queued));
    }

    assertThat(screen.toString(UTF_8))
        .isEqualTo(
            "\u001b[?7la\\u001b\\n > t: indexing [########--------] 50%...\n"
                + "q > t: waiting: its turn\nand 2 more\u001b[?7h"
                + String.join("\u001b[A", ERASE, ERASE, ERASE));
  }

  @Test
  void elsewhereEachChangeIsOnePlainLine() {
    LiveDisplay display = display(false, 4, 20);
    RunningLoad building = load("a", "indexing", "building i, 1 of 2");

    display.show(frame(building));
    display.show(frame(building));
    display.show(frame(load("a", "committing", "")));
    display.show(new LiveDisplay.Frame(List.of(), List.of(), List.of(building)));

    assertThat(
            screen.toString(UTF_8).lines().map(line -> line.replace(building.loadId() + " ", "")))
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("a > t: indexing 50%, building i, 1 of 2, ETA 1:01"),
            line -> assertThat(line).startsWith("a > t: committing"),
            line -> assertThat(line).isEqualTo("a > t: stopped, with no outcome."),
            line -> assertThat(line).isEqualTo("No load is running."));
  }
}

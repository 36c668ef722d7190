package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ProcessesTest {
  @Test
  void frozenProcessEndsWithTheRun() throws IOException, InterruptedException {
    Process child = new ProcessBuilder("cat").start();
    try (Processes processes = new Processes()) {
      processes.start("cat", child::pid);
      Processes.signal("STOP", child.pid());
    }

    assertThat(child.waitFor()).isEqualTo(128 + 9);
  }

  @Test
  void processThatEndsByItselfFailsTheRun() throws IOException, InterruptedException {
    Process child = new ProcessBuilder("cat").start();
    try (Processes processes = new Processes()) {
      processes.start("cat", child::pid);
      processes.check();

      child.getOutputStream().close();
      child.waitFor();

      assertThatThrownBy(processes::check).hasMessageContaining("cat has ended by itself");
    }
  }

  @Test
  void nothingStartsAfterTheEnd() throws IOException {
    Processes processes = new Processes();
    processes.close();

    assertThatThrownBy(() -> processes.start("late", () -> fail("It was started.")))
        .isInstanceOf(SuiteFailure.class);
  }
}

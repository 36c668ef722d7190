package io.pgchute.cli.command;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.cli.process.Stop;
import io.pgchute.core.input.Source;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class InputsTest {
  @Test
  void endOfAPipeIsNotTrustedAfterASignal() {
    Stop stop = new Stop();
    stop.withoutInterrupts(Duration.ZERO);
    Source stdin = Inputs.named("-", stop);
    assertThatCode(stdin::checkUnchanged).doesNotThrowAnyException();
    stop.request();
    assertThatThrownBy(stdin::checkUnchanged).hasMessageContaining("Stopped before the end");
  }
}

package io.pgchute.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SummaryTest {
  @ParameterizedTest
  @EnumSource(names = {"FAILED", "CANCELLED"})
  void saysThatNothingWasLoadedOnlyIfNoConnectorCommitted(LoadState state) {
    Problem why = Problem.of(ErrorCode.DATABASE, "No.");
    LoadResult result = LoadResult.without(UUID.randomUUID(), state, "t", List.of("a.csv"), why);
    String worst = "Connector b: " + state.label() + ".";

    assertThat(Summary.of(result.withNotes(List.of("Connector a: failed.", worst))))
        .isEqualTo("No. Nothing was loaded.");
    assertThat(Summary.of(result.withNotes(List.of("Connector a: committed.", worst))))
        .contains("Connector a: committed.", worst)
        .doesNotContain("Nothing");
  }
}

package io.pgchute.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Profile;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TimingTest {
  private static final Profile STAGES = new Profile(Map.of("transaction", 1.5), "copy", Map.of());

  private static String result(LoadState state, String... notes) {
    return LoadResult.without(UUID.randomUUID(), state, "t", List.of(), null)
        .timed(2, STAGES)
        .withNotes(List.of(notes))
        .toJson(true)
        .toString();
  }

  @Test
  void takesTheStagesFromPgchuteButNotTheWholeTime() {
    assertThat(Timing.ofPgchute(3, result(LoadState.COMMITTED), 0))
        .isEqualTo(new Timing(3, STAGES));
  }

  @Test
  void onlyACommitCounts() {
    assertThatThrownBy(() -> Timing.ofPgchute(3, result(LoadState.DUPLICATE), 0))
        .hasMessageContainingAll("did not commit", "duplicate");
    assertThatThrownBy(() -> Timing.ofPgchute(3, "oops", 0))
        .hasMessageContainingAll("cannot be read", "oops");
  }

  @Test
  void aFallbackDoesNotCount() {
    String sniffed = "Read as COPY binary, as its signature says.";
    assertThat(Timing.ofPgchute(3, result(LoadState.COMMITTED, sniffed), 0).seconds()).isEqualTo(3);
    assertThatThrownBy(
            () -> Timing.ofPgchute(3, result(LoadState.COMMITTED, sniffed, "Used one lane."), 0))
        .hasMessageContaining("Used one lane.");
  }

  @Test
  void anotherNumberOfRejectsDoesNotCount() {
    assertThatThrownBy(() -> Timing.ofPgchute(3, result(LoadState.COMMITTED), 7))
        .hasMessageContaining("did not reject 7 rows");
  }
}

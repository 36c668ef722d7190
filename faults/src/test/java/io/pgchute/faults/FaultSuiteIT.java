package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultSuiteIT {
  @Test
  void everyFileLoadsExactlyOnceThroughEveryKindOfFault() throws IOException {
    Path folder = Shipped.root().resolve("faults/target");

    Suite.Report report =
        run(
            folder,
            "--seed=1",
            "--faults=" + Fault.values().length,
            "--aimed=" + Moment.values().length);

    System.out.println(report.tally().table() + report.score().table() + report.summary());
    assertThat(report.failure()).isNull();
    assertThat(report.tally().injected())
        .map(Tally.Hit::fault)
        .containsExactlyInAnyOrder(Fault.values());
    assertThat(report.tally().injected()).anyMatch(hit -> hit.scene().inTransaction());
    assertThat(report.score().hits()).map(Shot::moment).containsExactly(Moment.values());
    assertThat(report.score().hits()).map(Shot::recipe).contains(Recipe.values());
    assertThat(report.score().hits()).map(Shot::route).contains(Shot.Route.values());
    assertNoProcessIsLeft();
  }

  @Test
  void withoutTheFenceItFindsDoubledRows(@TempDir Path folder) throws IOException {
    Suite.Report report =
        run(folder, "--seed=2", "--faults=3", "--only=cut-after-commit", "--no-fence");

    assertThat(report.failure()).contains("FAILED with seed 2", "Doubled rows", folder.toString());
    assertThat(folder).isDirectoryRecursivelyContaining("glob:**/worker-1/worker.log");
    assertNoProcessIsLeft();
  }

  @ParameterizedTest
  @CsvSource({
    "between-lane-commits, append-lanes, Prepared transactions are left: 1",
    "before-exchange,      swap-lanes,   Left in the catalog"
  })
  void withoutRecoveryItFindsWhatLanesLeave(
      String moment, String recipe, String finding, @TempDir Path folder) throws IOException {
    Suite.Report report =
        run(
            folder,
            "--aimed=1",
            "--moments=" + moment,
            "--recipes=" + recipe,
            "--routes=direct",
            "--strikes=kill",
            "--no-recovery");

    assertThat(report.failure()).contains(finding);
    assertNoProcessIsLeft();
  }

  private static Suite.Report run(Path folder, String... arguments) throws IOException {
    return new Suite(Options.parse(arguments), folder, System.out).run();
  }

  private static void assertNoProcessIsLeft() {
    assertThat(ProcessHandle.current().descendants().map(ProcessHandle::info)).isEmpty();
  }
}

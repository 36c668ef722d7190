package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.bridge.rules.OnFailure;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A fault before each change on disk, and on both sides of each commit. */
class CrashTest extends InboxFixture {
  enum Fault {
    KILL,
    /** The next bridge dies too, a few steps into its recovery. */
    TWO_KILLS,
    FULL_DISK
  }

  /** No handler of the bridge catches it, so the disk stays as a kill would leave it. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private interface Action {
    void run() throws Exception;
  }

  @ParameterizedTest
  @EnumSource
  void everyFileIsLoadedOnceAndFiledWithItsResult(Fault fault) throws Exception {
    atEveryStep(
        fault,
        () -> {
          drop("t/a.csv", "1\n");
          drop("t/b.csv", "bad\n");
        },
        () -> {
          assertThat(route.committed).containsExactly("t:1\n");
          assertThat(route.ledger).hasSize(2);
          assertFiled("_done/t/a.csv", "_failed/t/b.csv");
          assertThat(route.ledger.values())
              .containsExactlyInAnyOrder(resultOf("_done/t/a.csv"), resultOf("_failed/t/b.csv"));
        });
  }

  @ParameterizedTest
  @EnumSource
  void markerIsNeitherLostNorLeftForTheNextUpload(Fault fault) throws Exception {
    ready = Readiness.MARKER;
    atEveryStep(
        fault,
        () -> {
          drop("t/a.csv", "1\n");
          drop("t/a.csv.done", "");
        },
        () -> {
          assertThat(route.committed).containsExactly("t:1\n");
          assertThat(route.ledger).hasSize(1);
          assertFiled("_done/t/a.csv");
        });
  }

  @Test
  void fileThatGrewBeforeItsCommitIsLoadedWhole() throws Exception {
    atEveryStep(
        Fault.KILL,
        () -> {
          drop("t/a.csv", "1\n");
          leaveClaimed();
          append(claimedFile(), "2\n");
        },
        () -> {
          assertThat(route.committed).containsExactly("t:1\n2\n");
          assertThat(route.ledger.values())
              .extracting(LoadResult::state)
              .containsExactlyInAnyOrder(LoadState.CANCELLED, LoadState.COMMITTED);
          assertFiled("_done/t/a.csv");
        });
  }

  @ParameterizedTest
  @EnumSource
  void fileThatGrewAfterItsCommitIsNeverCalledDone(Fault fault) throws Exception {
    atEveryStep(
        fault,
        () -> {
          drop("t/a.csv", "1\n");
          leaveCommitted();
          append(claimedFile(), "2\n");
        },
        () -> {
          assertThat(route.committed).containsExactly("t:1\n");
          assertFiled("_failed/t/a.csv");
          LoadResult result = resultOf("_failed/t/a.csv");
          assertThat(result.state()).isEqualTo(LoadState.COMMITTED);
          assertThat(result.error().code()).isEqualTo(ErrorCode.INPUT_CHANGED);
        });
  }

  @ParameterizedTest
  @EnumSource
  void noFileOvertakesAFailedOne(Fault fault) throws Exception {
    onFailure = OnFailure.HOLD;
    atEveryStep(
        fault,
        () -> {
          drop("t/a.csv", "bad\n");
          drop("t/b.csv", "2\n");
        },
        () -> {
          assertThat(route.committed).isEmpty();
          assertThat(files())
              .hasSize(4)
              .contains("t/b.csv", "_failed/t/a.csv", "_failed/t/a.csv.result.json");
          assertThat(claims()).isEmpty();
        });
  }

  @ParameterizedTest
  @CsvSource({"KILL, 1", "FULL_DISK, 1", "KILL, bad"})
  void holdEndsWhenItsFileIsDoneAndNoSooner(Fault fault, String again) throws Exception {
    onFailure = OnFailure.HOLD;
    atEveryStep(
        fault,
        () -> {
          drop("t/b.csv", "bad\n");
          runOnce();
          drop("t/a.csv", "2");
          drop("t/b.csv", again);
        },
        () -> {
          boolean mended = again.equals("1");
          assertThat(route.committed).isEqualTo(mended ? List.of("t:1", "t:2") : List.of());
          assertThat(files()).filteredOn(name -> name.startsWith("_work/")).hasSize(mended ? 0 : 1);
          assertThat(files())
              .filteredOn(name -> name.startsWith("_failed/"))
              .hasSize(mended ? 2 : 4);
        });
  }

  private void atEveryStep(Fault fault, Action prepare, Action check) throws Exception {
    Path root = inbox;
    int step = 0;
    boolean struck = true;
    while (struck) {
      inbox = Files.createDirectories(root.resolve(++step + "/_work")).getParent();
      route.ledger.clear();
      route.committed.clear();
      prepare.run();

      struck = passWith(fault, step);
      if (fault == Fault.TWO_KILLS) {
        passWith(fault, 1 + step % 4);
      }
      runOnce();

      try {
        check.run();
      } catch (AssertionError e) {
        throw new AssertionError("After a fault at step " + step, e);
      }
    }
    assertThat(step).isGreaterThan(8);
  }

  /** Returns whether the pass got as far as that step. */
  private boolean passWith(Fault fault, int step) throws InterruptedException {
    AtomicInteger left = new AtomicInteger(step);
    probe =
        () -> {
          if (left.decrementAndGet() <= 0 && fault != Fault.FULL_DISK) {
            throw new Killed();
          } else if (left.get() <= 0) {
            throw new IOException("No space left on device");
          }
        };
    route.afterRead = load -> probe.beforeChange();
    route.afterCommit = route.afterRead;
    try {
      runOnce();
    } catch (Killed | IllegalStateException e) {
      assertThat(e instanceof Killed ? e : e.getCause()).isInstanceOf(Killed.class);
    }
    probe = Disk.Probe.NONE;
    return left.get() <= 0;
  }

  private void assertFiled(String... names) throws IOException {
    assertThat(files())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(names).flatMap(name -> Stream.of(name, name + ".result.json")).toList());
    assertThat(claims()).isEmpty();
  }
}

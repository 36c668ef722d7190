package io.pgchute.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.UUID;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class PublishedTest {
  @Test
  void predecessorThatStopsLateLeavesItsSuccessorsBean() throws Exception {
    MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName("io.pgchute:type=loads,connector=\"twin\"");
    LoadCounters counters = new LoadCounters();
    counters.add(result(LoadState.DUPLICATE, null));
    Published earlier = new Published("connector", "twin").add("loads", new LoadCounters());
    Published later = new Published("connector", "twin").add("loads", counters);

    earlier.close();
    assertThat(jmx.getAttribute(name, "LoadsDuplicate")).isEqualTo(1L);
    later.close();
    assertThat(jmx.isRegistered(name)).isFalse();
  }

  @Test
  void fileThatChangedAfterItsCommitCountsAsAFailure() {
    LoadCounters counters = new LoadCounters();

    counters.add(result(LoadState.COMMITTED, Problem.of(ErrorCode.INPUT_CHANGED, "Changed.")));

    assertThat(counters.getLoadsFailed()).isEqualTo(1);
    assertThat(counters.getLoadsCommitted()).isZero();
  }

  private static LoadResult result(LoadState state, Problem why) {
    return LoadResult.without(UUID.randomUUID(), state, "t", List.of("a.csv"), why);
  }
}

package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class MetricsTest extends WithSink {
  private final MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();

  @Test
  void jmxCountsEachLoadOnceAndGoesWithTheConnector() throws Exception {
    sink.with("modes.allowed", "append,replace").start();
    Load first = Input.raw("1,a\nx,b\n\n3,c\n").into("t", "max-rejects=1");
    int fallbacks = commit(first).profile().fallbacks();
    commit(first);
    assertThat(run(Input.raw("1,a\nx,b\n\n3,c\n").into("t")).state())
        .isEqualTo(LoadState.DUPLICATE);
    assertThat(run(Input.raw("y,b\n").into("t")).state()).isEqualTo(LoadState.FAILED);
    // A task that is still starting leaves a chunk to the coordinator, which is a fallback too.
    fallbacks +=
        commit(Input.raw("1,a\n").into("u", "mode=replace", "lanes=2")).profile().fallbacks();
    assertThat(fallbacks).isPositive();

    assertThat(read("loads", "LoadsCommitted")).isEqualTo(2L);
    assertThat(read("loads", "LoadsDuplicate")).isEqualTo(1L);
    assertThat(read("loads", "LoadsFailed")).isEqualTo(1L);
    assertThat(read("loads", "Bytes")).isEqualTo(17L);
    assertThat(read("loads", "RowsLoaded")).isEqualTo(3L);
    assertThat(read("loads", "RowsRejected")).isEqualTo(1L);
    assertThat(read("loads", "RowsSkipped")).isEqualTo(1L);
    assertThat(read("loads", "Fallbacks")).isEqualTo((long) fallbacks);
    assertThat(read("coordinator", "TakingLoads")).isEqualTo(true);

    Load held = Input.raw("7,g\n").into("t", "wait=0s", "lock-timeout=1h");
    try (Connection holder = Loads.holding(db, "lock t")) {
      publish(held);
      Loads.awaitBlocked(db, held);
      assertThat(read("coordinator", "LoadsRunning")).isEqualTo(1);
      route.cancel(held.id());
    }
    Loads.await().until(() -> read("coordinator", "LoadsRunning").equals(0));
    assertThat(read("loads", "LoadsCancelled")).isEqualTo(1L);

    sink.close();
    Loads.await().until(() -> jmx.queryNames(name("*"), null).isEmpty());
  }

  private Object read(String type, String attribute) throws JMException {
    return jmx.getAttribute(name(type), attribute);
  }

  private ObjectName name(String type) throws JMException {
    return new ObjectName("io.pgchute:type=" + type + ",connector=\"" + sink.name() + "\"");
  }
}

package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class MetricsTest extends InboxFixture {
  private final MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();

  @Test
  void jmxShowsOutcomesAndTheWaitingFilesWhileTheBridgeServes() throws Exception {
    ready = Readiness.MARKER;
    inbox = inbox.resolve("a,b=\"c\"*");
    drop("t/1.csv", "1,a\n");
    FileBridge bridge = serve();
    await(() -> watching.get() == 1);

    await(() -> read("inbox", "WaitingFiles").equals(1));
    await(() -> (double) read("inbox", "OldestWaitingSeconds") > 0.05);
    assertThat(read("inbox", "Serving")).isEqualTo(true);
    assertThat(read("loads", "LoadsCommitted")).isEqualTo(0L);

    drop("t/1.csv.done", "");
    awaitFinished(1);
    assertThat(read("loads", "LoadsCommitted")).isEqualTo(1L);
    assertThat(read("loads", "RowsLoaded")).isEqualTo(1L);
    await(() -> read("inbox", "WaitingFiles").equals(0));
    assertThat(read("inbox", "OldestWaitingSeconds")).isEqualTo(0.0);

    bridge.close();
    await(() -> !jmx.isRegistered(name("inbox")) && !jmx.isRegistered(name("loads")));
  }

  private Object read(String type, String attribute) throws JMException {
    return jmx.getAttribute(name(type), attribute);
  }

  private ObjectName name(String type) throws JMException {
    return new ObjectName(
        "io.pgchute:type=" + type + ",inbox=" + ObjectName.quote(inbox.toString()));
  }
}

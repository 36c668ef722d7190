package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.spec.LoadSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ProcessTest extends InboxFixture {
  /** A bridge that prints the id of its first load, and then hangs in it. */
  static final class HangingBridge {
    public static void main(String[] args) throws InterruptedException {
      FakeRoute route = new FakeRoute();
      route.afterRead =
          load -> {
            System.out.println(load.id());
            new CountDownLatch(1).await();
          };
      BridgeSettings settings =
          new BridgeSettings(
              Path.of(args[0]), LoadSpec.EMPTY, Readiness.RENAME, Duration.ZERO, 1, false);
      new FileBridge(settings, route, new BridgeListener() {}).runOnce();
    }
  }

  @Test
  void standbyFinishesTheClaimOfAKilledProcessInAnAsciiLocale() throws Exception {
    shell("t=$(printf 'caf\\303\\251'); mkdir $t; echo 1 > $t/$t.csv");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                HangingBridge.class.getName(),
                inbox.toString())
            .redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process other = builder.start();
    String id;
    try {
      id = other.inputReader().readLine();
      assertThat(id).matches("[0-9a-f-]{36}");
      serve();
      awaitNotice("Standing by");
      assertThat(route.calls).isEmpty();
    } finally {
      other.destroyForcibly().waitFor();
    }
    awaitFinished(1);

    assertThat(finished.get(0).loadId()).hasToString(id);
    assertThat(finished.get(0).files()).containsExactly("café.csv");
    assertThat(route.committed).containsExactly("café:1\n");
  }
}

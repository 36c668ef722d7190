package io.pgchute.faults;

import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.nio.file.Path;

/** The process of {@code pgchute watch}, from the packaged command. */
record Bridge(Path run, Processes processes, Inbox inbox, String broker) implements Service {
  private static final String NAME = "bridge";

  @Override
  public void launch() throws IOException {
    Jvm jvm = Jvm.pgchute(run.resolve("bridge.log"));
    processes.start(
        NAME,
        () ->
            jvm.launch(
                Jvm.PGCHUTE,
                "watch",
                inbox.dir().toString(),
                "--kafka=" + broker,
                "--kafka-config=" + Shipped.config("bridge.properties"),
                "--ready=rename",
                "--chunk-size=8192",
                // Or the check for a file with the same bytes would hide a broken fence.
                "--force"));
  }

  @Override
  public void kill() throws IOException {
    processes.kill(NAME);
  }
}

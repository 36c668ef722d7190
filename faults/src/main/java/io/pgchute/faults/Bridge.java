package io.pgchute.faults;

import io.pgchute.testkit.Shipped;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The process of {@code pgchute watch}, from the packaged command. */
record Bridge(Path run, Processes processes, Inbox inbox, String broker) implements Service {
  private static final String NAME = "bridge";

  /** Not through the launcher, which would start a build if a source were saved during the run. */
  @Override
  public void launch() throws IOException {
    Path target = Shipped.root().resolve("cli/target");
    String classPath = target.resolve("pgchute-cli.jar") + File.pathSeparator + target + "/lib/*";
    Jvm jvm = new Jvm(classPath, List.of("-Xmx256m"), run.resolve("bridge.log"));
    processes.start(
        NAME,
        () ->
            jvm.launch(
                "io.pgchute.cli.Main",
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

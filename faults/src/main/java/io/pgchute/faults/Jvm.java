package io.pgchute.faults;

import io.pgchute.testkit.BriefJvm;
import io.pgchute.testkit.Shipped;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class in a JVM that is tuned to start fast, since it does so again and again. */
record Jvm(String classPath, List<String> options, Path log) {
  static final String EXIT_WHEN_FULL = "-XX:+ExitOnOutOfMemoryError";

  static final String PGCHUTE = "io.pgchute.cli.Main";

  /** Not through the launcher, which would start a build if a source were saved during the run. */
  static Jvm pgchute(Path log) {
    Path target = Shipped.root().resolve("cli/target");
    String classPath = target.resolve("pgchute-cli.jar") + File.pathSeparator + target + "/lib/*";
    return new Jvm(classPath, List.of("-Xmx256m"), log);
  }

  /** Returns the id of the process. */
  long launch(String mainClass, String... arguments) throws IOException {
    return prepare(mainClass, List.of(arguments)).start().pid();
  }

  ProcessBuilder prepare(String mainClass, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(BriefJvm.OPTIONS);
    command.add(EXIT_WHEN_FULL);
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(arguments);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
  }
}

package io.pgchute.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs other programs. */
final class Programs {
  private Programs() {}

  /** How a program ended, with its stdout and stderr together. */
  record Outcome(boolean succeeded, String output) {}

  static ProcessBuilder prepare(List<String> command) {
    // The working folder may be closed to the account that the program runs as.
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
    // The user's PGDATA, PGPORT, PGTZ and the like are meant for some other server.
    builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
    builder.environment().put("LC_ALL", "C");
    return builder;
  }

  static Outcome run(List<String> command) throws IOException, InterruptedException {
    return run(command, "");
  }

  static Outcome run(List<String> command, String input) throws IOException, InterruptedException {
    Process process = prepare(command).start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    return new Outcome(process.waitFor() == 0, output);
  }

  static Stream<Path> path(Map<String, String> environment) {
    return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(Path::isAbsolute);
  }

  static Optional<Path> find(String name) {
    return Stream.concat(path(System.getenv()), Stream.of(Path.of("/usr/bin"), Path.of("/bin")))
        .map(dir -> dir.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }
}

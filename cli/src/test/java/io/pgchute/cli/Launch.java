package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.BriefJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One run of the real launcher, with its output in files. Closing kills what still runs. */
final class Launch implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("pgchute.root"));
  static final Path LAUNCHER = ROOT.resolve("bin/pgchute");

  /** The order of a class that takes long, so that it is not left to run alone at the end. */
  static final int LONG = 0;

  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** These JVMs share their cores with other tests, so no thread of theirs may run last. */
  private static final String BRIEF_LIFE = BriefJvm.LINE + " -XX:ThreadPriorityPolicy=0";

  /** An environment in which the launcher alone chooses the JVM's options. */
  static final Map<String, String> AS_SHIPPED = Map.of("PGCHUTE_OPTS", "");

  private final Path out;
  private final Path err;
  private final Process process;

  Launch(Path dir, Map<String, String> environment, List<String> command) {
    try {
      out = Files.createTempFile(dir, ".out", "");
      err = Files.createTempFile(dir, ".err", "");
      ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
      builder.environment().keySet().removeIf(name -> name.matches("PG[A-Z]+|PGCHUTE_.*"));
      // On a busy machine, a JVM that is still starting can use up the usual 10 seconds.
      builder.environment().put("PGCONNECT_TIMEOUT", "120");
      builder.environment().putAll(environment);
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Launch start(Path dir, Map<String, String> environment, String... arguments) {
    List<String> command = new ArrayList<>(List.of(LAUNCHER.toString()));
    command.addAll(List.of(arguments));
    Map<String, String> all = new HashMap<>(environment);
    if (!draftsAClassArchive(List.of(arguments))) {
      all.putIfAbsent("PGCHUTE_OPTS", BRIEF_LIFE);
    }
    return new Launch(dir, all, command);
  }

  static Launch start(Path dir, String... arguments) {
    return start(dir, Map.of(), arguments);
  }

  /** It does so only without options, and the archive saves more than they would. */
  private static boolean draftsAClassArchive(List<String> words) {
    return words.stream().limit(1).anyMatch(Set.of("load", "export", "bulkload")::contains)
        && words.stream().noneMatch(word -> word.startsWith("--kafka"));
  }

  /** Runs a shell script to its end, with the launcher as $0. */
  static Launch script(Path dir, Map<String, String> environment, String script) {
    Path file = write(dir.resolve(".script"), script);
    List<String> command = List.of("sh", "-c", ". \"$1\"", LAUNCHER.toString(), file.toString());
    return new Launch(dir, environment, command);
  }

  /** Writes a file in one step, as a careful producer would. */
  static Path write(Path file, String text) {
    try {
      Path draft = Files.createDirectories(file.getParent()).resolve(".draft");
      return Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for the end, which must have that exit code and show no stack trace. */
  Launch exits(int code) {
    process.onExit().completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    boolean ended = !process.isAlive();
    close();
    assertThat(ended).as("ended; %s", this).isTrue();
    assertThat(process.exitValue()).as("exit code; %s", this).isEqualTo(code);
    assertThat(err()).doesNotContain("\tat ", "Exception", "SLF4J");
    return this;
  }

  /** Waits for something that the running command brings about. */
  Launch until(BooleanSupplier condition) {
    // It is not asked again once it has held, since some conditions hold only for a while.
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .untilAsserted(
            () -> {
              boolean ended = !process.isAlive();
              if (!condition.getAsBoolean()) {
                String complaint = "The awaited condition does not hold; " + this;
                if (ended) {
                  throw new IllegalStateException(complaint);
                }
                throw new AssertionError(complaint);
              }
            });
    return this;
  }

  Launch says(String text) {
    return until(() -> err().contains(text));
  }

  /** Waits for the ready line, and returns one of its values. */
  String ready(String key) {
    until(() -> wholeLines().anyMatch(line -> line.startsWith("ready ")));
    return out().replaceFirst("(?s).*ready.*? " + key + "='?([^' \\n]+).*", "$1");
  }

  Launch send(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  Launch endInput() throws IOException {
    process.getOutputStream().close();
    return this;
  }

  /** SIGTERM, through the handle, because the process's own method also closes its stdin. */
  Launch terminate() {
    process.toHandle().destroy();
    return this;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  List<ProcessHandle> children() {
    return process.descendants().toList();
  }

  String out() {
    return read(out);
  }

  String err() {
    return read(err);
  }

  List<JsonObject> objects() {
    return wholeLines().filter(line -> !line.startsWith("ready ")).map(JsonObject::parse).toList();
  }

  /** A command that still runs may be in the middle of its last line. */
  private Stream<String> wholeLines() {
    boolean ended = !process.isAlive();
    String text = out();
    return (ended ? text : text.substring(0, text.lastIndexOf('\n') + 1)).lines();
  }

  JsonObject json() {
    assertThat(objects()).hasSize(1);
    return objects().get(0);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public String toString() {
    return "stdout:\n" + out() + "stderr:\n" + err();
  }

  static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

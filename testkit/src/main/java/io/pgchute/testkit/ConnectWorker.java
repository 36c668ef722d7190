package io.pgchute.testkit;

import io.pgchute.stack.Loopback;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A distributed Connect worker in a process of its own, as an operator runs it: from {@code
 * config/connect-distributed.properties}, with the plugin's zip unpacked on its {@code plugin.path}
 * and only Kafka on its class path. Workers on one broker form one cluster.
 */
public final class ConnectWorker implements AutoCloseable {
  private static final String MAIN = "org.apache.kafka.connect.cli.ConnectDistributed";
  private static final List<String> JVM =
      List.of(
          "-Xmx384m",
          "-Dorg.slf4j.simpleLogger.showDateTime=true",
          "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS");

  private final Path dir;
  private final ConnectRest rest;
  private final Map<String, String> overrides = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> jvm = new ArrayList<>(JVM);
  private String release = "current";
  private volatile @Nullable Process process;

  /** It is not started yet. Its plugin, settings and log go into {@code dir}. */
  public ConnectWorker(Path dir, String bootstrapServers) {
    this.dir = dir.toAbsolutePath();
    String listener = "http://127.0.0.1:" + freePort();
    rest = new ConnectRest(listener);
    overrides.put("bootstrap.servers", bootstrapServers);
    overrides.put("listeners", listener);
    overrides.put("plugin.path", this.dir.resolve("plugins").toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::kill, "kill-worker"));
  }

  /** A port on loopback that nothing listens on. */
  public static int freePort() {
    try {
      return Loopback.freePort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A worker setting that outranks the file's. */
  public ConnectWorker with(String key, String value) {
    overrides.put(key, value);
    return this;
  }

  public ConnectWorker withVariable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public ConnectWorker withJvmOption(String option) {
    jvm.add(option);
    return this;
  }

  /** The test's module must depend on {@code pgchute-worker-oldest}. */
  public ConnectWorker onOldestKafka() {
    release = "oldest";
    // The plugin is compiled against a later Kafka, and the verifier finds what this one lacks.
    return withJvmOption("-XX:+BytecodeVerificationRemote");
  }

  /** Starts it, or starts it again on the same port, and waits until it has joined its cluster. */
  public ConnectWorker start() {
    return launch().awaitReady();
  }

  /** Starts it without waiting. */
  public synchronized ConnectWorker launch() {
    if (isAlive()) {
      throw new IllegalStateException("The worker in " + dir + " is running already.");
    }
    try {
      if (!Files.exists(dir.resolve("plugins"))) {
        Shipped.installPlugin(dir.resolve("plugins"));
      }
      ProcessBuilder builder = new ProcessBuilder(command());
      builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
      builder.environment().putAll(environment);
      builder.redirectErrorStream(true);
      process =
          builder.redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile())).start();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ConnectWorker awaitReady() {
    Waiting.until(() -> !isAlive() || rest.isHealthy(), () -> "No worker yet:\n" + logEnd());
    if (!isAlive()) {
      throw new IllegalStateException("The worker has exited:\n" + logEnd());
    }
    return this;
  }

  public ConnectRest rest() {
    return rest;
  }

  /** Its name in a task's {@code worker_id}. */
  public String id() {
    return rest.address();
  }

  public long pid() {
    return Objects.requireNonNull(process, "The worker was never started.").pid();
  }

  public boolean isAlive() {
    Process running = process;
    return running != null && running.isAlive();
  }

  public Path logFile() {
    return dir.resolve("worker.log");
  }

  /** All that every run of it has printed. */
  public String log() {
    try {
      return new String(Files.readAllBytes(logFile()), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL, and waits until it is gone. */
  public void kill() {
    Process running = process;
    if (running != null) {
      running.destroyForcibly().onExit().join();
    }
  }

  /** Sends SIGTERM, and kills it if it is still there after a minute. */
  @Override
  public void close() {
    Process running = process;
    if (running != null) {
      running.destroy();
      running.onExit().completeOnTimeout(running, 1, TimeUnit.MINUTES).join();
      kill();
    }
  }

  private List<String> command() throws IOException {
    Path classPath = Shipped.root().resolve("workers/" + release + "/target/classpath.txt");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(BriefJvm.OPTIONS);
    command.addAll(jvm);
    command.addAll(List.of("-cp", Files.readString(classPath).strip(), MAIN));
    command.add(writeSettings().toString());
    return command;
  }

  private Path writeSettings() throws IOException {
    Properties settings = new Properties();
    try (Reader shipped =
        Files.newBufferedReader(Shipped.config("connect-distributed.properties"))) {
      settings.load(shipped);
    }
    settings.putAll(overrides);
    Path file = dir.resolve("worker.properties");
    try (Writer writer = Files.newBufferedWriter(file, StandardCharsets.ISO_8859_1)) {
      settings.store(writer, null);
    }
    return file;
  }

  private String logEnd() {
    String log = log();
    return log.substring(Math.max(0, log.length() - 6000));
  }
}

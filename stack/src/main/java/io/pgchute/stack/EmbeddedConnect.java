package io.pgchute.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.connector.policy.AllConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.connector.policy.ConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.errors.NotFoundException;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo.AbstractState;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.runtime.standalone.StandaloneHerder;
import org.apache.kafka.connect.storage.FileOffsetBackingStore;
import org.apache.kafka.connect.util.FutureCallback;

/**
 * The real Kafka Connect worker, standalone, in this process. Connectors come from the class path
 * and need a service manifest.
 *
 * <p>It is put together here, and not by Connect's launcher, because the launcher opens a REST port
 * where any local user could read or replace a connector, and exits the JVM when it fails.
 */
public final class EmbeddedConnect implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final StandaloneHerder herder;
  private boolean closed;

  private EmbeddedConnect(StandaloneHerder herder) {
    this.herder = herder;
  }

  /** Starts a worker that keeps source connectors' offsets in {@code dir}. */
  public static EmbeddedConnect start(String bootstrapServers, Path dir) {
    return start(bootstrapServers, dir, Map.of());
  }

  /** The same, with worker settings that outrank the defaults. */
  public static EmbeddedConnect start(
      String bootstrapServers, Path dir, Map<String, String> overrides) {
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    try {
      KafkaLocale.makeSafe();
      Map<String, String> settings = defaults(bootstrapServers, dir);
      settings.putAll(overrides);
      StandaloneHerder herder = assemble(settings);
      herder.start();
      herder.ready();
      return new EmbeddedConnect(herder);
    } catch (IOException | RuntimeException e) {
      throw StackException.because(
          "Cannot start the Connect worker for the broker at " + bootstrapServers, e);
    } finally {
      Thread.currentThread().setContextClassLoader(callers);
    }
  }

  private static Map<String, String> defaults(String bootstrapServers, Path dir)
      throws IOException {
    if (!Files.isDirectory(dir)) {
      Files.createDirectories(dir);
    }
    Map<String, String> settings = new HashMap<>();
    settings.put("bootstrap.servers", bootstrapServers);
    settings.put("offset.storage.file.filename", dir.resolve("offsets").toString());
    settings.put("plugin.discovery", "service_load");
    for (String part : List.of("key", "value", "header")) {
      settings.put(part + ".converter", ByteArrayConverter.class.getName());
    }
    // Left to the system, as the broker's are.
    settings.put("consumer.receive.buffer.bytes", "-1");
    settings.put("producer.send.buffer.bytes", "-1");
    settings.put("config.providers", "file");
    settings.put("config.providers.file.class", FileConfigProvider.class.getName());
    return settings;
  }

  private static StandaloneHerder assemble(Map<String, String> settings) {
    Plugins plugins = new Plugins(settings);
    plugins.compareAndSwapWithDelegatingLoader();
    StandaloneConfig config = new StandaloneConfig(settings);
    String clusterId = config.kafkaClusterId();
    ConnectorClientConfigOverridePolicy policy = new AllConnectorClientConfigOverridePolicy();
    FileOffsetBackingStore offsets =
        new FileOffsetBackingStore(
            plugins.newInternalConverter(
                true, JsonConverter.class.getName(), Map.of("schemas.enable", "false")));
    offsets.configure(config);
    Worker worker = new Worker("pgchute", Time.SYSTEM, plugins, config, offsets, policy);
    return new StandaloneHerder(worker, clusterId, policy);
  }

  /**
   * Creates a connector, or replaces the one of that name, and waits until it and all of its tasks
   * run. If they do not, it is removed and the exception says why.
   */
  public void runConnector(String name, Map<String, String> config) {
    // Replacing in place would leave the old tasks' states to be mistaken for the new ones'.
    removeConnector(name);
    Map<String, String> named = new HashMap<>(config);
    named.put("name", name);
    try {
      request(done -> herder.putConnectorConfig(name, named, false, done));
      awaitRunning(name);
    } catch (ExecutionException | InterruptedException | TimeoutException | StackException e) {
      removeConnector(name);
      String reason = failureMessage(e);
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new StackException("Connector " + name + " did not start: " + reason, e);
    }
  }

  private static String failureMessage(Exception e) {
    Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
    // The rest points to a REST endpoint, which this worker does not have.
    return Traces.message(cause).replaceFirst("(?s)\\s*You can also find the above list.*", "");
  }

  private void awaitRunning(String name)
      throws ExecutionException, InterruptedException, TimeoutException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      FutureCallback<ConnectorInfo> info = new FutureCallback<>();
      herder.connectorInfo(name, info);
      int tasks = info.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).tasks().size();
      List<AbstractState> states = states(name);
      Optional<String> failure = firstFailure(states);
      if (failure.isPresent()) {
        throw new StackException(failure.get());
      }
      if (states.size() == 1 + tasks
          && states.stream().allMatch(part -> part.state().equals("RUNNING"))) {
        return;
      }
      Thread.sleep(10);
    }
    throw new TimeoutException("its tasks were not running after " + PATIENCE.toSeconds() + " s");
  }

  /** Stops a connector and its tasks, if there is one of that name. */
  public void removeConnector(String name) {
    try {
      if (herder.connectors().contains(name)) {
        request(done -> herder.deleteConnectorConfig(name, done));
      }
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      throw StackException.because("Cannot remove connector " + name, e);
    }
  }

  /** Why the connector or one of its tasks has failed. Empty while none has. */
  public Optional<String> failure(String name) {
    return firstFailure(states(name));
  }

  private List<AbstractState> states(String name) {
    try {
      ConnectorStateInfo status = herder.connectorStatus(name);
      return Stream.<AbstractState>concat(Stream.of(status.connector()), status.tasks().stream())
          .toList();
    } catch (NotFoundException e) {
      return List.of();
    }
  }

  private static Optional<String> firstFailure(List<AbstractState> states) {
    return states.stream()
        .filter(part -> part.state().equals("FAILED"))
        .map(part -> Traces.message(String.valueOf(part.trace())))
        .findFirst();
  }

  private static void request(Consumer<FutureCallback<Herder.Created<ConnectorInfo>>> call)
      throws ExecutionException, InterruptedException, TimeoutException {
    FutureCallback<Herder.Created<ConnectorInfo>> done = new FutureCallback<>();
    call.accept(done);
    done.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Stops every connector, then the worker. Close this before its broker. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      herder.stop();
    }
  }
}

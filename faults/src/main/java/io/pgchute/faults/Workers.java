package io.pgchute.faults;

import io.pgchute.testkit.ConnectRest;
import io.pgchute.testkit.ConnectWorker;
import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two Connect workers, and the connector that runs on them. */
final class Workers {
  private static final String CONNECTOR = "pgchute";
  private static final String PATH = "/connectors/" + CONNECTOR;
  private static final int TASKS = 4;

  /** A lost worker is noticed in seconds, and its tasks move at once. */
  private static final Map<String, String> IMPATIENT =
      Map.of(
          "scheduled.rebalance.max.delay.ms", "0",
          "session.timeout.ms", "3000",
          "heartbeat.interval.ms", "300",
          "rebalance.timeout.ms", "10000",
          "consumer.session.timeout.ms", "3000",
          "consumer.heartbeat.interval.ms", "300",
          "offset.flush.interval.ms", "2000");

  private final Processes processes;
  private final Waits waits;
  private final List<ConnectWorker> both;

  Workers(Path run, Processes processes, Waits waits, String broker, String password) {
    this.processes = processes;
    this.waits = waits;
    this.both =
        List.of(
            worker(run.resolve("worker-1"), broker, password),
            worker(run.resolve("worker-2"), broker, password));
  }

  private static ConnectWorker worker(Path dir, String broker, String password) {
    ConnectWorker worker = new ConnectWorker(dir, broker);
    IMPATIENT.forEach(worker::with);
    return worker
        .withJvmOption(Jvm.EXIT_WHEN_FULL)
        .withJvmOption("-Xms128m")
        .withJvmOption("-Dorg.slf4j.simpleLogger.log.org.apache.kafka=warn")
        .withJvmOption(
            "-Dorg.slf4j.simpleLogger.log.org.apache.kafka.connect.runtime.distributed=info")
        .withVariable(Shipped.PASSWORD_VARIABLE, password);
  }

  void launchBoth() throws IOException {
    for (ConnectWorker worker : both) {
      launch(worker);
    }
  }

  void launch(ConnectWorker worker) throws IOException {
    processes.start(name(worker), () -> worker.launch().pid());
  }

  void kill(ConnectWorker worker) throws IOException {
    processes.kill(name(worker));
    // Returns once the worker's own handle has seen the end too.
    worker.kill();
  }

  void createConnector(Map<String, String> settings) throws InterruptedException {
    waits.until("both workers are up", () -> both.stream().allMatch(w -> w.rest().isHealthy()));
    persist("the connector is created", "PUT", PATH + "/config", settings);
  }

  /** Waits until both workers are up and share the tasks, as the faults on workers need. */
  void awaitBoth() throws InterruptedException {
    waits.retry(
        "both workers run tasks",
        () -> {
          List<ConnectRest.Part> tasks = tasks(both.get(0));
          boolean shared =
              tasks.size() == TASKS
                  && tasks.stream().allMatch(task -> task.state().equals("RUNNING"))
                  && tasks.stream().map(ConnectRest.Part::worker).distinct().count() == 2
                  && tasks.equals(tasks(both.get(1)))
                  && both.stream().allMatch(worker -> worker.rest().isHealthy());
          if (!shared) {
            throw new IOException("The tasks are " + tasks);
          }
        });
  }

  /** Throws if a task has failed, and asks only the workers that are up. */
  void checkTasks() {
    for (ConnectWorker worker : both) {
      try {
        tasks(worker);
        return;
      } catch (UncheckedIOException | IllegalStateException e) {
        // It is starting, and the other one knows as much.
      }
    }
  }

  ConnectWorker coordinator() {
    return coordinatorKnownTo(both.get(0)).equals(both.get(0).id()) ? both.get(0) : both.get(1);
  }

  ConnectWorker otherThan(ConnectWorker worker) {
    return both.get(1 - both.indexOf(worker));
  }

  /** The id of the worker that has task 0, or nothing. */
  String coordinatorKnownTo(ConnectWorker asked) {
    List<ConnectRest.Part> tasks = tasks(asked);
    return tasks.isEmpty() ? "" : tasks.get(0).worker();
  }

  /** Stops the connector, resets it and starts it. False if there were no offsets to lose. */
  boolean resetOffsets() throws InterruptedException {
    persist("the connector is told to stop", "PUT", PATH + "/stop", null);
    waits.until("the connector has stopped", () -> tasks(both.get(0)).isEmpty());
    boolean hadSome = hasOffsets();
    persist("the offsets are reset", "DELETE", PATH + "/offsets", null);
    boolean hasNone = !hasOffsets();
    persist("the connector is resumed", "PUT", PATH + "/resume", null);
    return hadSome && hasNone;
  }

  private boolean hasOffsets() throws InterruptedException {
    return persist("the offsets are read", "GET", PATH + "/offsets", null).contains("kafka_offset");
  }

  /** Connect refuses requests during a rebalance, and a reset while a dead task is in the group. */
  private String persist(String what, String method, String path, @Nullable Object body)
      throws InterruptedException {
    StringBuilder answer = new StringBuilder();
    waits.retry(
        what,
        () -> {
          ConnectRest.Reply reply = both.get(0).rest().send(method, path, body);
          if (reply.code() >= 300) {
            throw new IOException(reply.toString());
          }
          answer.append(reply.body());
        });
    return answer.toString();
  }

  private static List<ConnectRest.Part> tasks(ConnectWorker asked) {
    ConnectRest.Status status = asked.rest().status(CONNECTOR);
    Stream.concat(Stream.of(status.connector()), status.tasks().stream())
        .filter(part -> part.state().equals("FAILED"))
        .findFirst()
        .ifPresent(
            part -> {
              throw new SuiteFailure("Dead task or connector: " + part.trace());
            });
    return status.tasks();
  }

  private String name(ConnectWorker worker) {
    return "worker-" + (both.indexOf(worker) + 1);
  }
}

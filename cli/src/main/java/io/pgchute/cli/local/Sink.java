package io.pgchute.cli.local;

import io.pgchute.topics.KafkaSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The settings of the stack's sink connector. */
final class Sink {
  private Sink() {}

  /**
   * A connector that allows every table, mode, function and number of lanes: whoever can reach the
   * stack is on this machine.
   *
   * @param connection a reference to the connection string, so that no password is in the settings
   */
  static Map<String, String> settings(
      KafkaSettings kafka, String connection, int tasks, Optional<StackSettings.StartFrom> start) {
    Map<String, String> sink = new HashMap<>();
    sink.put("connector.class", "io.pgchute.connector.sink.PgChuteSinkConnector");
    sink.put("tasks.max", Integer.toString(tasks));
    sink.put("topics", kafka.prefix() + ".chunks");
    sink.put("topic.prefix", kafka.prefix());
    sink.put("connection.url", connection);
    sink.put("tables.allowed", "*.*");
    sink.put("modes.allowed", "*");
    sink.put("functions.allowed", "*");
    sink.put("lanes.max", "1024");
    start.ifPresent(from -> sink.put("start.from", from.name().toLowerCase(Locale.ROOT)));
    kafka.client().forEach((key, value) -> sink.put("kafka." + key, value));
    for (String part : List.of("key", "value", "header")) {
      sink.put(part + ".converter", "org.apache.kafka.connect.converters.ByteArrayConverter");
    }
    sink.put("consumer.override.max.partition.fetch.bytes", Integer.toString(4 << 20));
    sink.put("consumer.override.receive.buffer.bytes", "-1");
    // After a kill, the old tasks keep their partitions until their sessions end.
    sink.put("consumer.override.session.timeout.ms", "6000");
    // A task hears that another has joined only in the answer to a heartbeat.
    sink.put("consumer.override.heartbeat.interval.ms", "250");
    return sink;
  }

  /**
   * Lowers the running tasks' priority. COPY starts only when a load is sealed, and then leaves a
   * core idle, so on shared cores the parsers must not hold up the publisher. On Linux it takes the
   * launcher's ThreadPriorityPolicy to have any effect.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  static void parseInSpareTime() {
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("task-thread-" + LocalStack.CONNECTOR))
        .forEach(thread -> thread.setPriority(Thread.MIN_PRIORITY));
  }
}

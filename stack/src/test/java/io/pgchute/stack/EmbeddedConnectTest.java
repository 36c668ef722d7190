package io.pgchute.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedConnectTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir static Path dir;
  private static EmbeddedBroker broker;
  private static EmbeddedConnect worker;

  @BeforeAll
  static void start() {
    broker = EmbeddedBroker.start(dir.resolve("kafka"), 0);
    worker = EmbeddedConnect.start(broker.bootstrapServers(), dir.resolve("connect"));
  }

  @AfterEach
  void removeConnector() {
    worker.removeConnector("sink");
  }

  @AfterAll
  static void stop() {
    worker.close();
    broker.close();
  }

  private static Map<String, String> sink(String topic, String label) {
    return Map.of(
        "connector.class",
        RecordingSink.class.getName(),
        "tasks.max",
        "2",
        "topics",
        topic,
        "label",
        label);
  }

  @Test
  void tasksGetRawBytesAndSecretsFromAFile() throws Exception {
    Path secrets = Files.writeString(dir.resolve("secrets"), "word=hidden\n");
    Messages.publish(broker, "bytes", "007");

    worker.runConnector("sink", sink("bytes", "${file:" + secrets + ":word}"));

    assertThat(RecordingSink.RUNNING_TASKS).hasValue(2);
    await().atMost(PATIENCE).until(() -> RecordingSink.RECEIVED.contains("hidden 007"));
    assertThat(worker.failure("sink")).isEmpty();
    worker.removeConnector("sink");
    await().atMost(PATIENCE).until(() -> RecordingSink.RUNNING_TASKS.get() == 0);
  }

  @Test
  void reportsATaskThatFailsLaterUntilItIsReplaced() throws Exception {
    worker.runConnector("sink", sink("bad", "any"));
    Messages.publish(broker, "bad", "fail");

    await().atMost(PATIENCE).until(() -> worker.failure("sink").isPresent());
    assertThat(worker.failure("sink")).contains("the message is unwelcome");

    worker.runConnector("sink", sink("quiet", "any"));
    assertThat(worker.failure("sink")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"fail-connector, the connector is unwell", "fail-task, the task is unwell"})
  void failedStartGivesTheConnectorsOwnWords(String label, String message) {
    assertThatThrownBy(() -> worker.runConnector("sink", sink("quiet", label)))
        .isInstanceOf(StackException.class)
        .hasMessage("Connector sink did not start: " + message);
  }

  @Test
  void failedValidationNamesTheSetting() {
    Map<String, String> config = new HashMap<>(sink("quiet", "any"));
    config.remove("label");

    assertThatThrownBy(() -> worker.runConnector("sink", config))
        .hasMessageContaining("Missing required configuration \"label\"")
        .hasMessageNotContaining("endpoint");
  }

  @Test
  void failedWorkerThrowsAndLeavesTheClassLoaderAlone() {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Map<String, String> wrong = Map.of("offset.flush.interval.ms", "soon");

    assertThatThrownBy(() -> EmbeddedConnect.start(broker.bootstrapServers(), dir, wrong))
        .isInstanceOf(StackException.class)
        .hasMessageContaining("offset.flush.interval.ms");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }
}

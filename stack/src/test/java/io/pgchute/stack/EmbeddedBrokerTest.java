package io.pgchute.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
  @TempDir Path dir;

  static final class Victim {
    public static void main(String[] args) throws Exception {
      Messages.publish(EmbeddedBroker.start(Path.of(args[0]), 0), "kept", "one");
      OtherJvm.awaitKill();
    }
  }

  private void assertFolderIsInUse() {
    assertThatThrownBy(() -> EmbeddedBroker.start(dir, 0))
        .hasMessageStartingWith("Another Kafka broker is using");
  }

  @Test
  void restartAfterAKillOrAStopKeepsMessagesAndAddress() throws Exception {
    String address;
    try (OtherJvm jvm = OtherJvm.start(Victim.class, dir)) {
      assertThat(jvm.process().descendants()).isEmpty();
      address = "127.0.0.1:" + Files.readString(dir.resolve("port")).strip();
      assertFolderIsInUse();
    }
    try (EmbeddedBroker recovered = EmbeddedBroker.start(dir, 0)) {
      assertThat(recovered.bootstrapServers()).isEqualTo(address);
      assertFolderIsInUse();
    }

    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", address,
            "group.id", "reader",
            "auto.offset.reset", "earliest");
    try (EmbeddedBroker restarted = EmbeddedBroker.start(dir, 0);
        var consumer =
            new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      assertThat(restarted.bootstrapServers()).isEqualTo(address);
      consumer.subscribe(List.of("kept", "never-created"));
      List<String> values = new ArrayList<>();
      await()
          .pollInSameThread()
          .atMost(Duration.ofSeconds(60))
          .until(
              () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(read -> values.add(read.value()));
                return !values.isEmpty();
              });
      assertThat(values).containsExactly("one");
      assertThat(consumer.listTopics()).doesNotContainKey("never-created");
    }
  }

  @Test
  void namesABusyPort() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> EmbeddedBroker.start(dir, taken.getLocalPort()))
          .isInstanceOf(StackException.class)
          .hasMessageContaining("cannot listen on 127.0.0.1:" + taken.getLocalPort());
    }
  }

  @Test
  void namesAWrongSetting() {
    assertThatThrownBy(() -> EmbeddedBroker.start(dir, 0, Map.of("num.io.threads", "many")))
        .isInstanceOf(StackException.class)
        .hasMessageContaining("num.io.threads");
  }

  @Test
  void namesTheFolderThatLacksRoom() {
    assertThatThrownBy(() -> EmbeddedBroker.requireFreeDisk(dir, Long.MAX_VALUE))
        .hasMessageContaining("MiB free in " + dir);
  }
}

package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TcpProxy;
import io.pgchute.testkit.TestKafka;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicsIT {
  @TempDir Path dir;

  @Test
  void printsWhatIsNeededWithoutABroker() {
    Launch run = Launch.start(dir, "topics", "--connector", "dw", "--retention", "2d").exits(0);
    assertThat(run.out()).contains("pgchute.batches.dw", "retention.ms=172800000", "ACLs:");
  }

  @Test
  void reportsMissingTopicsAndCreatesThem() {
    String kafka = "--kafka=" + TestKafka.bootstrapServers();
    String prefix = "p" + UUID.randomUUID();
    Launch check = Launch.start(dir, "topics", kafka, "--prefix", prefix).exits(1);
    assertThat(check.out()).contains(prefix + ".chunks: missing");
    assertThat(check.err()).contains("--create");

    Launch create =
        Launch.start(dir, "topics", kafka, "--prefix", prefix, "--create", "--partitions", "3");
    assertThat(create.exits(0).out()).contains(prefix + ".chunks: 3 partitions, ok");
    assertThat(create.err()).isEmpty();
  }

  @Test
  void unreachableBrokerIsNamedInOneLine() {
    Launch.write(dir.resolve("a.csv"), "1,a\n");
    String[] broker = TestKafka.bootstrapServers().split(":");
    try (TcpProxy proxy = TcpProxy.to(broker[0], Integer.parseInt(broker[1]))) {
      proxy.refuse(true);
      String kafka = "127.0.0.1:" + proxy.port();
      Launch load = Launch.start(dir, "load", "a.csv", "--table", "t", "--kafka", kafka, "--json");
      Launch topics = Launch.start(dir, "topics", "--kafka", kafka);
      assertThat(load.exits(1).json().object("error").string("code"))
          .isEqualTo("broker-unreachable");
      assertThat(topics.exits(1).err()).contains(kafka).hasLineCount(1);
    }
  }
}

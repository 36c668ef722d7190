package io.pgchute.connector.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.testkit.ConnectWorker;
import io.pgchute.testkit.Shipped;
import io.pgchute.testkit.TestDatabase;
import io.pgchute.testkit.TestKafka;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.client.KafkaRoute;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PackagedWorkerIT {
  @Test
  void loadsWithTheShippedSettings(@TempDir Path dir) {
    String broker = TestKafka.bootstrapServers();
    KafkaSettings kafka = new KafkaSettings(Map.of("bootstrap.servers", broker), "pgchute");
    try (TestDatabase database = TestDatabase.create();
        ConnectWorker worker = new ConnectWorker(dir, broker);
        KafkaRoute route = new KafkaRoute(kafka, List.of("pgchute"))) {
      database.execute("create table t (id int, v text)");
      worker.withVariable(Shipped.PASSWORD_VARIABLE, database.password()).start();
      worker.rest().create(Shipped.sinkConnector(broker, database, database.user()));
      worker.rest().await("pgchute", "RUNNING", 4);

      Loads.run(route, Input.rows(1, 1000).into("t", "chunk-size=1000"));

      assertThat(database.value("select count(*), sum(id) from t")).isEqualTo("1000|500500");
    }
  }
}

package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.Shipped;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldestWorkerIT extends OnAnyWorker {
  private static Site site;

  @BeforeAll
  static void start(@TempDir Path dir) {
    site = new Site(dir);
    withWrongSecrets(site.worker).onOldestKafka().start();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Override
  Site site() {
    return site;
  }

  @Test
  void isTheReleaseThatTheManualNames() throws IOException {
    String version = site.rest().get("/").get("version").asText();

    assertThat(version).startsWith("3.9.");
    assertThat(Shipped.root().resolve("docs/deploying.md")).content().contains(version);
  }
}

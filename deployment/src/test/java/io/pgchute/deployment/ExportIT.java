package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pgchute.testkit.ConnectWorker;
import io.pgchute.testkit.Shop;
import io.pgchute.topics.KafkaSettings;
import io.pgchute.topics.message.Control;
import io.pgchute.topics.read.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped source connector and its sink, on a worker of their own that does not spare them. */
class ExportIT {
  private static final String SOURCE = "pgchute-source";
  private static final String PREFIX = KafkaSettings.EXPORT_PREFIX;

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @CsvSource({"current, enabled", "oldest, disabled"})
  void copyIsOneSnapshotOnceWhateverIsRestartedOrKilled(
      String release, String exactlyOnce, @TempDir Path dir) throws Exception {
    try (Site site = new Site(dir);
        Shop shop = new Shop()) {
      site.database.execute(
          ("create schema shop; set search_path = shop;" + Shop.TABLES)
              + "grant usage on schema shop to public;"
              + "grant select, insert, truncate on customers, invoices to public");
      ConnectWorker worker = release.equals("oldest") ? site.worker.onOldestKafka() : site.worker;
      worker
          .with("exactly.once.source.support", exactlyOnce)
          .with("scheduled.rebalance.max.delay.ms", "0")
          // The killed worker keeps its tasks, and they their partitions, until these run out.
          .with("session.timeout.ms", "6000")
          .with("heartbeat.interval.ms", "500")
          .with("consumer.session.timeout.ms", "6000")
          .with("consumer.heartbeat.interval.ms", "500")
          // And the next cannot read the offsets until a transaction that it left open times out.
          .with("producer.transaction.timeout.ms", "10000")
          .withVariable("PGCHUTE_SOURCE_PASSWORD", shop.role().password())
          .start();
      site.run(site.shipped("export-sink-connector.json", site.database, site.role));
      Map<String, String> source =
          site.shipped("source-connector.json", shop.database(), shop.role());
      assertThat(site.rest().validate(source)).isEmpty();
      source.putAll(Map.of("interval", "", "row.security.accepted", "true", "lock.timeout", "5m"));
      source.put("exactly.once.support", exactlyOnce.equals("enabled") ? "required" : "requested");
      Runnable withBothTasks = insistOnBothTasks(site);
      shop.holdReaders();
      site.run(source);
      List<String> readers = shop.awaitHeldReaders(List.of(), withBothTasks);

      site.rest().restartTask(SOURCE, 1);
      readers = shop.awaitHeldReaders(readers, withBothTasks);
      site.rest().restartInstance(SOURCE);
      readers = shop.awaitHeldReaders(readers, withBothTasks);
      worker.kill();
      shop.awaitNoSnapshot();
      worker.start();
      shop.awaitHeldReaders(readers, withBothTasks);
      assertThat(site.database.value("select count(*) from shop.customers")).isEqualTo("0");
      shop.releaseReaders();

      String outcomes = "select state, error from pgchute.loads";
      await().atMost(Duration.ofMinutes(2)).until(() -> !site.database.rows(outcomes).isEmpty());
      assertThat(site.database.rows(outcomes)).containsExactly("committed|∅");
      assertThat(Shop.contents(site.database, "shop")).isEqualTo(Shop.WHOLE);
      shop.awaitNoSnapshot();
      assertSavedWhole(site);
      assertNoExportAfterLosingTheOffsets(site);
      assertThat(Traces.holding(shop.role().password(), Map.of("log", worker.log()))).isEmpty();
    }
  }

  /** An attempt rightly goes on without a task that is late, but this test strikes at both. */
  private static Runnable insistOnBothTasks(Site site) {
    AtomicInteger handled = new AtomicInteger(-1);
    return () -> {
      String log = site.worker.log();
      int latest = log.lastIndexOf(", tasks: 1.");
      if (latest > handled.getAndSet(latest)) {
        System.err.println("An attempt had one task. The worker's complaints so far:");
        log.lines()
            .filter(line -> line.matches(".*( WARN | ERROR |Exception).*"))
            .forEach(System.err::println);
        assertThat(site.rest().status(SOURCE).tasks()).noneMatch(t -> t.state().equals("FAILED"));
        site.rest().restart(SOURCE);
      }
    };
  }

  private static void assertSavedWhole(Site site) throws IOException {
    String id = site.database.value("select load_id from pgchute.loads");
    site.pgchute().run("save " + id + " --prefix " + PREFIX + " --output saved/", 0);
    List<String> rows = Files.readAllLines(site.dir.resolve("saved/public.invoices.csv"));
    assertThat(rows.stream().skip(1).sorted().toList())
        .isEqualTo(
            site.database.rows("table shop.invoices").stream()
                .map(row -> row.replace('|', ','))
                .sorted()
                .toList());
  }

  private static void assertNoExportAfterLosingTheOffsets(Site site) {
    site.rest().stop(SOURCE);
    site.rest().resetOffsets(SOURCE);
    int logged = site.worker.log().length();
    site.rest().resume(SOURCE);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> site.worker.log().substring(logged).contains("It is done."));
    List<Control> messages = new ArrayList<>();
    try (Log<Control> loads = Log.ofLoads(site.topics(PREFIX))) {
      loads.readToEnd(0, (offset, message) -> messages.add(message));
    }
    assertThat(messages).filteredOn(Control.Seal.class::isInstance).hasSize(1);
    assertThat(messages).last().isInstanceOf(Control.Seal.class);
    assertThat(messages).map(Control::loadId).containsOnly(messages.get(0).loadId());
  }
}

package io.pgchute.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.testkit.Shipped;
import io.pgchute.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurrentWorkerIT extends OnAnyWorker {
  private static Site site;
  private static Path rows;
  private static TestDatabase.Role rotated;

  @BeforeAll
  static void start(@TempDir Path dir) throws IOException {
    site = new Site(dir);
    rows = Files.writeString(dir.resolve("rows.csv"), "id,v\n1,a\n2,b\n");
    rotated = site.database.createRole();
    withWrongSecrets(site.worker)
        .withVariable("PGCHUTE_URL", rotated.uri())
        .withVariable("OTHER_PASSWORD", site.role.password())
        // More than an operator sees by default, so that there is more to search.
        .withJvmOption("-Dorg.slf4j.simpleLogger.log.io.pgchute=trace")
        .withJvmOption("-Dorg.slf4j.simpleLogger.log.org.apache.kafka.connect=debug")
        .start();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Override
  Site site() {
    return site;
  }

  private static LoadResult load(String connector, String spec) throws Exception {
    return RawLoad.run(site.topics(connector), rows, spec.replace('\'', '"'));
  }

  @Test
  void isTheReleaseThatTheManualNames() {
    assertThat(Shipped.root().resolve("docs/deploying.md"))
        .content()
        .contains(site.rest().get("/").get("version").asText());
  }

  @Nested
  class Secrets {
    @Test
    void passwordIsNowhereAfterLoadsAndAfterItStopsWorking() throws Exception {
      site.createTable("kept");
      site.database.execute("grant " + site.role.name() + " to " + rotated.name());
      site.run(site.connector("quiet", Map.of()));
      assertThat(load("quiet", "{'table': 'kept'}").state()).isEqualTo(LoadState.COMMITTED);
      assertThat(load("quiet", "{'table': 'absent'}").state()).isEqualTo(LoadState.FAILED);
      Map<String, String> inUrl = Map.of("connection.url", "${env:PGCHUTE_URL}");
      Map<String, String> settings = site.connector("in-url", inUrl);
      settings.keySet().removeAll(List.of("connection.user", "connection.password"));
      site.run(settings);
      assertThat(load("in-url", "{'table': 'kept'}").state()).isEqualTo(LoadState.DUPLICATE);

      site.database.execute("alter role " + rotated.name() + " password 'another'");
      site.rest().restart("in-url");

      Map<String, String> places =
          await()
              .atMost(Duration.ofMinutes(2))
              .until(
                  () -> Traces.of(site),
                  all -> Traces.holding("password authentication", all).contains("in-url.status"));
      assertThat(Traces.holding("${env:PGCHUTE_URL}", places))
          .contains("pgchute-connect-configs", "/connectors/in-url/tasks");
      assertThat(Traces.holding(site.role.password(), places)).isEmpty();
      assertThat(Traces.holding(rotated.password(), places)).isEmpty();
      site.rest().delete("in-url");
    }

    @Test
    void connectorCannotReadTheWorkersOtherVariables() {
      Map<String, String> other = Map.of("connection.password", "${env:OTHER_PASSWORD}");

      assertThat(site.rest().validate(site.connector("nosy", other)))
          .containsOnlyKeys("connection.password");
    }
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class Lists {
    @BeforeAll
    void start() {
      String role = site.role.name();
      site.database.execute(
          ("create schema shop; create schema hr; grant usage on schema shop, hr to " + role)
              + ("; alter role " + role + " set search_path = public, hr")
              + "; create sequence shop.calls; grant usage on shop.calls to public"
              + "; create function shop.f(int, text) returns record"
              + " language sql as $$select nextval('shop.calls'), $2$$");
      List.of("shop.in_a", "shop.in_b", "shop.in_c", "shop.prices", "shop.\"IN_D\"", "hr.in_pay")
          .forEach(site::createTable);
      site.run(site.connector("narrow", Map.of("tables.allowed", "shop.in_*, public.*")));
      site.run(site.connector("wide", Map.of("tables.allowed", "*.*", "modes.allowed", "*")));
    }

    @Test
    void listedTableIsLoaded() throws Exception {
      assertThat(load("narrow", "{'table': 'SHOP.In_A'}").state()).isEqualTo(LoadState.COMMITTED);
      assertThat(site.contents("shop.in_a")).isEqualTo("2|3|1");
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        value = {
          "narrow | shop.prices    | shop.prices",
          "narrow | hr.in_pay      | hr.in_pay",
          "narrow | in_pay         | hr.in_pay",
          "narrow | shop.\\\"IN_D\\\" | shop.\"IN_D\"",
          "wide   | pgchute.format | pgchute.format"
        })
    void tableThatTheRoleCouldWriteIsRefusedUnlessListed(
        String connector, String spelling, String table) throws Exception {
      LoadResult result = load(connector, "{'table': '" + spelling + "'}");

      assertThat(result.error().code()).isEqualTo(ErrorCode.NOT_ALLOWED);
      assertThat(result.error().message()).contains(table);
      assertThat(site.database.value("select count(*) from " + table))
          .isEqualTo(table.equals("pgchute.format") ? "1" : "0");
    }

    @Test
    void modeIsRefusedUnlessListedAlsoWhenItIsTheDefault() throws Exception {
      site.run(
          site.connector("no-append", Map.of("tables.allowed", "*.*", "modes.allowed", "upsert")));

      for (String mode : List.of("", ", 'mode': 'append'")) {
        LoadResult result = load("no-append", "{'table': 'shop.in_b'" + mode + "}");
        assertThat(result.error().message()).contains("mode append", "modes.allowed");
      }
      assertThat(site.contents("shop.in_b")).isEqualTo("0|∅|0");
    }

    /** Whatever the lists say, an option is never passed over as if it had not been given. */
    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '`',
        value = {
          "narrow | 'mode': 'upend'    | --mode",
          "wide   | 'mode': 'upend'    | --mode",
          "wide   | 'sideways': 'true' | sideways"
        })
    void whatThisReleaseLacksFailsItsLoad(String connector, String option, String words)
        throws Exception {
      LoadResult result = load(connector, "{'table': 'shop.in_c', " + option + "}");

      assertThat(result.state()).isEqualTo(LoadState.FAILED);
      assertThat(result.error().message()).contains(words);
      assertThat(site.contents("shop.in_c")).isEqualTo("0|∅|0");
    }

    @Test
    void functionIsNotCalledUnlessListed() throws Exception {
      LoadResult result = load("wide", "{'table': 'shop.in_c', 'filter': 'shop.f'}");

      assertThat(result.error().code()).isEqualTo(ErrorCode.NOT_ALLOWED);
      assertThat(result.error().message()).contains("function shop.f", "functions.allowed");
      assertThat(site.database.value("select is_called from shop.calls")).isEqualTo("f");
    }
  }
}

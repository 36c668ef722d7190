package io.pgchute.cli.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.history.Phases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTest extends WithPage {
  @ParameterizedTest
  @CsvSource({
    "'', text/html",
    "page.js, text/javascript",
    "page.css, text/css",
    "icon.svg, image/svg+xml",
    "status.json, application/json",
    "health, application/json",
    "metrics, text/plain; version=0.0.4"
  })
  void servesEachPartUnderAStrictPolicy(String path, String type) {
    startBridge();
    Fetched got = get(path);
    assertThat(got.status()).isEqualTo(200);
    assertThat(got.head())
        .contains("content-type: " + type, "policy: default-src 'none';", "nosniff")
        .doesNotContain("unsafe", "access-control");
  }

  @Test
  void everyPhaseHasAColour() {
    String styles = get("loads.css").body();
    assertThat(Phases.ALL).allMatch(phase -> styles.contains("\"" + phase + "\"] { --phase: #"));
  }

  @Test
  void headGivesTheLengthAndNoBody() {
    Fetched head = Fetched.send("HEAD", page.url(), "localhost");
    assertThat(head.body()).isEmpty();
    assertThat(head.head()).contains("content-length: " + get("").body().getBytes(UTF_8).length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "DELETE", "OPTIONS", "TRACE"})
  void takesNoOtherMethod(String method) {
    Fetched refused = Fetched.send(method, page.url() + "health", "localhost");
    assertThat(refused.status()).isEqualTo(405);
    assertThat(refused.head()).contains("allow: get, head");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing.js", "Server.class", "../page/page.js", "%2e%2e/page/page.js"})
  void servesNoOtherResource(String path) {
    assertThat(get(path).status()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({
    "'', other.example, 403",
    "status.json, other.example:80, 403",
    "status.json, localhost:9000, 200",
    "health, other.example, 200",
    "metrics, other.example, 200"
  })
  void refusesAForeignHostButForProbes(String path, String host, int status) {
    startBridge();
    assertThat(Fetched.send("GET", page.url() + path, host).status()).isEqualTo(status);
  }

  @Test
  void clientsThatStallKeepNeitherOthersNorTheEndWaiting() throws IOException {
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 8; i++) {
        stalled.add(new Socket("127.0.0.1", port()));
        stalled.get(i).getOutputStream().write("GET / HTTP/1.1\r\nHo".getBytes(UTF_8));
      }
      assertThat(get("").status()).isEqualTo(200);
      page.close();
      assertThatThrownBy(() -> get("")).isInstanceOf(UncheckedIOException.class);
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"health", "status.json"})
  void passwordsAreHidden(String path) {
    route.outage = "Cannot reach " + URI_WITH_PASSWORD + ".";
    page.listener().notice(URI_WITH_PASSWORD);
    startBridge();
    await().until(() -> get(path).body().contains("Cannot reach postgresql://app:***@db/shop."));
    assertThat(get(path).body()).doesNotContain("ter2");
  }
}

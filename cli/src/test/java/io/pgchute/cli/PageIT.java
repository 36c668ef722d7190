package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.pgchute.cli.page.Fetched;
import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.TcpProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/**
 * The page of a real watch. A browser takes seconds to start, so one follows it through a night.
 */
class PageIT extends WithTable {
  private static final String ROW = "#recent tbody";
  private static final String MARKUP = "<img src=x onerror=window.ran=1>";

  private Browser browser;

  @Test
  void showsLoadsAsTheyRunAndEnd() throws Exception {
    file("earlier.csv", "id,v\n0,before the start\n");
    try (Browser opened = new Browser();
        Launch earlier = direct("load", "earlier.csv", "--table", "t");
        Launch watch = watch(db.uri())) {
      browser = opened;
      earlier.exits(0);
      String url = address(watch);
      browser.driver.get("about:blank");
      browser.requests();
      browser.driver.get(url);
      browser.run("window.sameDocument = true");
      browser.shows("#status", "Serving");
      browser.shows(ROW, "earlier.csv");

      heldLoadMovesAndBecomesRecent();
      exportIsShownAsOne();
      phasesAreDrawnInProportion(url);
      markupIsText();
      refreshKeepsWhatTheReaderDid();
      filters();
      fitsANarrowDarkScreen();
      partialAnswersAreNotShownAsWhole();

      assertThat(browser.run("return window.sameDocument")).isEqualTo(true);
      assertThat(browser.requests()).contains(url + "page.js").allMatch(to -> to.startsWith(url));
      assertThat(browser.console()).isEmpty();

      watch.terminate().exits(0);
      browser.shows("#trouble", "pgchute does not answer");
      browser.shows(ROW, "big.csv");
    }
  }

  @Test
  void healthAndMetricsFollowTheDatabase() throws SQLException {
    try (TcpProxy proxy = outage();
        Launch watch = watch(uriThrough(proxy))) {
      String url = address(watch);
      watch.until(() -> Fetched.get(url + "health").body().contains(":" + proxy.port()));
      assertThat(Fetched.get(url + "health").status()).isEqualTo(503);
      assertThat(Fetched.get(url + "status.json").body()).doesNotContain(db.password());

      proxy.refuse(false);
      watch.until(() -> Fetched.get(url + "health").status() == 200);
      file("in/t/1.csv", "id,v\n1,a\n2,b\n");
      watch.says("loaded 2 rows");
      assertThat(Fetched.get(url + "metrics").body())
          .contains("\npgchute_up 1.0\n", "{outcome=\"loaded\"} 2.0\n", "{table=\"public.t\"} ");

      // With no file to load, only the page's own question can find this out.
      proxy.refuse(true);
      watch.until(() -> Fetched.get(url + "health").status() == 503);
      proxy.refuse(false);
      awaitSample(watch, "pgchute_up 1.0");

      try (Connection holder = db.connect()) {
        holder.createStatement().execute("BEGIN; LOCK t");
        file("in/t/2.csv", "id,v\n3,c\n");
        awaitSample(watch, "pgchute_running_loads 1.0");
        proxy.refuse(true);
        proxy.cutConnections();
        awaitSample(watch, "pgchute_up 0.0");
        awaitSample(watch, "pgchute_running_loads 0.0");
        awaitSample(watch, "pgchute_waiting_files 1.0");
      }
      watch.terminate().exits(0);
    }
  }

  private void heldLoadMovesAndBecomesRecent() throws Exception {
    db.execute(
        """
        CREATE FUNCTION crawl() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          IF NOT pg_try_advisory_xact_lock_shared(1) THEN PERFORM pg_sleep(0.01); END IF;
          RETURN new;
        END $$;
        CREATE TRIGGER crawl BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION crawl()""");
    try (Connection holder = db.connect();
        Statement sql = holder.createStatement()) {
      sql.execute("SELECT pg_advisory_lock(1); BEGIN; LOCK t");
      file("in/t/big.csv", "id,v\n" + ("1," + "x".repeat(20_000) + "\n").repeat(2000));
      browser.shows("#running .file", "big.csv");
      browser.shows("#running .detail", "lock");
      browser.shows("#running .phase", "waiting");
      assertThat(browser.all("#running [role=progressbar]:not([aria-valuenow])")).hasSize(1);

      sql.execute("COMMIT");
      browser.shows("#running .figures", "ETA");
      double width = width(browser.all("#running .fill").get(0));
      WebElement meter = browser.all("#running [role=progressbar]").get(0);
      browser.until(
          () ->
              assertThat(width(meter.findElement(By.className("fill")))).isGreaterThan(width + 20));
      assertThat(Integer.parseInt(meter.getDomAttribute("aria-valuenow"))).isBetween(1, 99);
    }
    assertThat(browser.shows(ROW, "big.csv").getText()).contains("committed", "2,000");
    browser.shows("#none-running", "No load is running");
  }

  private void exportIsShownAsOne() {
    try (Launch export = direct("export", "--query", "select pg_sleep(600)", "--output", "q.csv")) {
      browser.shows("#running .table", "export of query");
      browser.shows("#running .phase", "exporting");
      export.terminate().exits(1);
    }
    browser.shows("#none-running", "No load is running");
  }

  private void phasesAreDrawnInProportion(String url) {
    browser.until(
        () -> {
          JsonObject phases =
              Fetched.get(url + "status.json").json().objects("recent").get(0).object("phases");
          double total = phases.names().stream().mapToDouble(phases::number).sum();
          WebElement bar = browser.shows(ROW, "big.csv").findElement(By.className("phases"));
          List<WebElement> segments = bar.findElements(By.tagName("span"));
          assertThat(segments).hasSizeGreaterThan(1);
          assertThat(segments.stream().mapToDouble(this::width).sum())
              .isCloseTo(width(bar), within(1.0));
          for (WebElement segment : segments) {
            String phase = segment.getDomAttribute("data-phase");
            assertThat(width(segment) / width(bar))
                .isCloseTo(phases.number(phase) / total, within(0.005));
            assertThat(bar.getAccessibleName()).contains(phase);
            assertThat(browser.texts("#legend li")).contains(phase);
          }
        });
  }

  private void markupIsText() {
    file("in/t/" + MARKUP + "\u202e\u0007.csv", "id,v\n<script>window.ran=1</script>,a\n");
    WebElement row = browser.shows(ROW, MARKUP + "\\u202e\\u0007.csv");
    assertThat(row.findElement(By.className("message")).getText())
        .contains(".csv:2: column \"id\": ", "<script>window.ran=1</script>");
    assertThat(browser.driver.findElements(By.cssSelector("main img, main script"))).isEmpty();
    assertThat(browser.run("return window.ran")).isNull();
    assertThat(browser.texts("#tile-failed .figure")).containsExactly("1");
  }

  private void refreshKeepsWhatTheReaderDid() {
    WebElement row = browser.shows(ROW, "big.csv");
    WebElement button = row.findElement(By.tagName("button"));
    button.sendKeys(Keys.ENTER);
    browser.run(
        "getSelection().selectAllChildren(arguments[0])", browser.shows(".facts dd", "2,000 read"));

    file("in/t/again.csv", "id,v\n0,before the start\n");
    assertThat(browser.shows(ROW, "again.csv").getText()).contains("duplicate");
    assertThat(browser.driver.switchTo().activeElement()).isEqualTo(button);
    assertThat(button.getDomAttribute("aria-expanded")).isEqualTo("true");
    assertThat(row.getText()).contains("_done/t/big.csv");
    assertThat((String) browser.run("return getSelection().toString()")).startsWith("2,000 read");
  }

  private void filters() {
    WebElement failedOnly = browser.all("#failed-only").get(0);
    failedOnly.sendKeys(Keys.SPACE);
    assertThat(browser.texts(ROW + " .badge")).containsExactly("failed");
    failedOnly.sendKeys(Keys.SPACE);
    WebElement filter = browser.all("#filter").get(0);
    filter.sendKeys("BIG public.t");
    assertThat(browser.texts(ROW + " .file")).containsExactly("big.csv");
    filter.sendKeys(Keys.ESCAPE);
    assertThat(browser.all(ROW)).hasSize(4);
  }

  private void fitsANarrowDarkScreen() {
    String light = browser.all("body").get(0).getCssValue("background-color");
    browser.driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 320, "height", 640, "deviceScaleFactor", 1, "mobile", false));
    browser.driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    assertThat((Long) browser.run("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(320);
    assertThat(browser.all("body").get(0).getCssValue("background-color")).isNotEqualTo(light);
  }

  /** The real server's reports are edited on their way, into ones that it gives only at times. */
  private void partialAnswersAreNotShownAsWhole() {
    browser.run(
        """
      const real = window.fetch;
      window.edit = (report) => ({ ...report, surveyedAt: null, recent: [] });
      window.fetch = async () => Response.json(window.edit(await (await real('status.json')).json()));
      """);
    browser.shows("#trouble", "Only this bridge's own loads are shown.");

    String news = "return document.getElementById('news').textContent";
    browser.run(
        """
      document.getElementById('news').textContent = '';
      window.edit = (report) => ({ ...report, recentLimit: 4 });
      """);
    browser.shows("#tile-loaded .remark", "2,001+ rows · 1+ duplicate");
    assertThat(browser.driver.getTitle()).startsWith("1+ failed");
    assertThat(browser.run(news)).isEqualTo("");

    browser.run(
        """
      const changed = (load) => load.rowsLoaded === 2000 ? { ...load, error: { message: 'Changed.' } } : load;
      window.edit = (report) => ({ ...report, recent: report.recent.map(changed) });
      """);
    browser.until(() -> assertThat(browser.run(news)).asString().contains("big.csv"));
  }

  private double width(WebElement element) {
    return ((Number) browser.run("return arguments[0].getBoundingClientRect().width", element))
        .doubleValue();
  }

  private Launch watch(String uri) {
    return Launch.start(
        dir,
        "watch",
        "in",
        "--ready",
        "rename",
        "--lock-timeout",
        "2m",
        "--http",
        "0",
        "--db",
        uri);
  }

  private static void awaitSample(Launch watch, String line) {
    String url = address(watch) + "metrics";
    watch.until(() -> Fetched.get(url).body().lines().anyMatch(line::equals));
  }

  private static String address(Launch watch) {
    return watch
        .says("Watching ")
        .err()
        .replaceFirst("(?s).*page is at (http://127.0.0.1:\\d+/)\n.*", "$1");
  }
}

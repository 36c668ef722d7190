package io.pgchute.cli.page;

import io.pgchute.bridge.BridgeListener;
import io.pgchute.cli.output.Secrets;
import io.pgchute.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves the page, {@code /health} and {@code /metrics}. It listens before its bridge starts and
 * after that has ended, and says so.
 */
public final class StatusPage implements AutoCloseable {
  private static final String KNOWN = "known=";

  private final Path inbox;
  private final Secrets secrets;
  private final LongSupplier nanos;
  private final Witness witness;
  private final Server server;
  private volatile Health withoutBridge = Health.STARTING;
  private volatile @Nullable Monitor monitor;

  /** Throws a usage error unless it can listen there. */
  public StatusPage(HttpAddress address, Path inbox, Secrets secrets) {
    this(address, inbox, secrets, System::nanoTime);
  }

  StatusPage(HttpAddress address, Path inbox, Secrets secrets, LongSupplier nanos) {
    this.inbox = inbox;
    this.secrets = secrets;
    this.nanos = nanos;
    this.witness = new Witness(nanos);
    this.server = new Server(address, this::get);
    server.start();
  }

  public String url() {
    return server.url();
  }

  /** To be told all that the bridge says. It never waits for a request. */
  public BridgeListener listener() {
    return witness;
  }

  public void show(Subject subject) {
    monitor = new Monitor(subject, witness, nanos);
  }

  /** The bridge ends for that reason, and its route is asked nothing more. */
  public void stopping(String reason) {
    withoutBridge = new Health(Health.Status.STOPPING, reason);
    monitor = null;
  }

  @Override
  public void close() {
    server.close();
  }

  private Reply get(URI target) throws IOException, InterruptedException {
    Monitor live = monitor;
    return switch (target.getPath()) {
      case "/health" -> {
        Health health = live == null ? withoutBridge : live.health();
        yield Reply.json(health.isUp() ? 200 : 503, health.toJson(), secrets);
      }
      case "/metrics" -> (live == null ? new Metrics(withoutBridge) : live.metrics()).reply();
      case "/status.json" -> {
        JsonObject report = live == null ? withoutBridge.toJson() : live.report(known(target));
        report.put("inbox", inbox.toString()).put("now", Instant.now().toString());
        yield Reply.json(200, report, secrets);
      }
      default ->
          Assets.at(target.getPath())
              .orElseGet(() -> Reply.text(404, "There are only /, /health and /metrics here."));
    };
  }

  private static String known(URI target) {
    String query = Objects.requireNonNullElse(target.getQuery(), "");
    return query.startsWith(KNOWN) ? query.substring(KNOWN.length()) : "";
  }
}

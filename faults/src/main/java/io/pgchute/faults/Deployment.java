package io.pgchute.faults;

import io.pgchute.testkit.Shipped;
import io.pgchute.testkit.TcpProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** Everything that a run starts. The connector reaches the database through the proxy. */
record Deployment(
    Postgres postgres,
    TcpProxy proxy,
    Tripwire tripwire,
    Broker broker,
    Workers workers,
    Bridge bridge,
    Inbox inbox) {

  /** Returns once it takes loads. Whatever it has started by then, or by a failure, is in scope. */
  static Deployment start(
      Path run, Scope scope, Processes processes, Waits waits, Postgres postgres)
      throws IOException, InterruptedException, SQLException {

    Broker broker = scope.open(() -> new Broker(run, processes));
    broker.launch();
    Tripwire tripwire = new Tripwire();
    TcpProxy proxy = scope.open(() -> TcpProxy.to("127.0.0.1", postgres.port(), tripwire::watch));
    Sql sql = postgres.sql();
    Tables.create(sql);
    postgres.admit(sql);

    waits.until("the broker is up", broker::answers);
    Workers workers = new Workers(run, processes, waits, broker.address(), postgres.rolePassword());
    workers.launchBoth();
    String url = "postgresql://127.0.0.1:" + proxy.port() + "/postgres";
    Map<String, String> connector = Shipped.sinkConnector(broker.address(), url, Postgres.ROLE);
    connector.put("modes.allowed", "*");
    workers.createConnector(connector);
    Inbox inbox = new Inbox(Files.createDirectory(run.resolve("inbox")));
    Bridge bridge = new Bridge(run, processes, inbox, broker.address());
    bridge.launch();
    Deployment deployment =
        new Deployment(postgres, proxy, tripwire, broker, workers, bridge, inbox);
    waits.until("a coordinator has started", () -> !deployment.coordinatorToken().isEmpty());
    Gate.install(sql);
    return deployment;
  }

  Service victimOf(Fault kill) {
    return switch (kill) {
      case KILL_BROKER -> broker;
      case KILL_BRIDGE -> bridge;
      case KILL_POSTGRES -> postgres;
      default -> throw new IllegalArgumentException(kill + " has no one victim.");
    };
  }

  Sql sql() {
    return postgres.sql();
  }

  boolean hasSettledAll() throws SQLException, ExecutionException, InterruptedException {
    long settled = Long.parseLong(sql().value("select settled_offset from pgchute.coordinators"));
    return settled == broker.written(Broker.LOADS);
  }

  /** Differs for each coordinator that takes over. */
  String coordinatorToken() throws SQLException {
    return sql().value("select token from pgchute.coordinators");
  }
}

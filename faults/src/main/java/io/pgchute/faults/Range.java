package io.pgchute.faults;

import io.pgchute.testkit.Shipped;
import io.pgchute.testkit.TcpProxy;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the aimed faults of one route are fired. Each route has a database of its own, since a
 * coordinator would clear up after a direct command before the next load could.
 *
 * @param destination the command's options that choose the route
 * @param workers null for the direct route
 */
record Range(
    Sql sql,
    Tripwire tripwire,
    Onlooker onlooker,
    List<String> destination,
    @Nullable Workers workers) {
  static Range direct(Postgres postgres, Scope scope) throws IOException, SQLException {
    postgres.sql().execute("create database direct");
    Sql sql = postgres.sql().on("direct");
    postgres.admit(sql);
    Tripwire tripwire = new Tripwire();
    TcpProxy proxy = scope.open(() -> TcpProxy.to("127.0.0.1", postgres.port(), tripwire::watch));
    String url = "postgresql://" + Postgres.ROLE + "@127.0.0.1:" + proxy.port() + "/direct";
    return new Range(
        sql, tripwire, scope.open(() -> Onlooker.start(sql)), List.of("--db=" + url), null);
  }

  static Range kafka(Deployment deployment, Onlooker onlooker) {
    return new Range(
        deployment.sql(),
        deployment.tripwire(),
        onlooker,
        List.of(
            "--kafka=" + deployment.broker().address(),
            "--kafka-config=" + Shipped.config("bridge.properties")),
        deployment.workers());
  }
}

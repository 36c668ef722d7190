package io.pgchute.cli;

import io.pgchute.testkit.TcpProxy;
import io.pgchute.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a working folder, and a database with the empty table t. */
abstract class WithTable {
  @TempDir Path dir;
  TestDatabase db;

  @BeforeEach
  void createTable() {
    db = TestDatabase.create();
    db.execute("CREATE TABLE t (id int, v text)");
  }

  @AfterEach
  void dropDatabase() {
    db.close();
  }

  /** Starts a command on the direct route. */
  Launch direct(String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--db", db.uri()));
    return Launch.start(dir, all.toArray(String[]::new));
  }

  Path file(String name, String text) {
    return Launch.write(dir.resolve(name), text);
  }

  List<String> rows() {
    return db.rows("SELECT * FROM t ORDER BY id");
  }

  Map<String, String> pgVariables() {
    return Map.of(
        "PGHOST", db.host(),
        "PGPORT", Integer.toString(db.port()),
        "PGUSER", db.user(),
        "PGPASSWORD", db.password(),
        "PGDATABASE", db.name());
  }

  /** A way to the database that is closed until the test opens it. */
  TcpProxy outage() {
    TcpProxy proxy = TcpProxy.to(db.host(), db.port());
    proxy.refuse(true);
    return proxy;
  }

  String uriThrough(TcpProxy proxy) {
    return db.uri().replace("@" + db.host() + ":" + db.port(), "@127.0.0.1:" + proxy.port());
  }
}

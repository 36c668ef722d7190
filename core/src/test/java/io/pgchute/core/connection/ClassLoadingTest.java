package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TestDatabase;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.Driver;

class ClassLoadingTest {
  @TempDir private Path home;

  /** Kafka Connect gives a plugin its own copies, and another thread's loader may hold others. */
  @Test
  void connectsFromAnIsolatedClassLoader() throws Exception {
    URL[] plugin = {location(Database.class), location(Driver.class)};
    String target = "host=127.0.0.1 user=app password=hunter2 port=" + Server.SHARED.port;
    try (URLClassLoader loader = new URLClassLoader(plugin, ClassLoader.getPlatformClassLoader())) {
      Class<?> type = loader.loadClass(Database.class.getName());
      Object database =
          type.getMethod("resolve", String.class, Map.class)
              .invoke(null, target, Map.of("HOME", home.toString()));
      try (Connection session =
          (Connection) type.getMethod("connect", String.class).invoke(database, "test")) {
        assertThat(session.getClass().getClassLoader()).isSameAs(loader);
        assertThat(Client.value(session, Client.WHO)).isEqualTo("app app tls");
      }
    }
  }

  @Test
  void serverWithoutTlsCostsNoTlsSetUp() throws Exception {
    try (TestDatabase db = TestDatabase.create()) {
      ProcessBuilder command =
          new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-verbose:class",
              "-cp",
              System.getProperty("java.class.path"),
              Connect.class.getName(),
              db.uri());
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);

      assertThat(process.waitFor()).isZero();
      assertThat(output.lines())
          .anyMatch(line -> line.contains("org.postgresql.jdbc.PgConnection "))
          .noneMatch(line -> line.matches(".* (javax.net.ssl.SSLContext|org.slf4j).*"));
    }
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  static final class Connect {
    public static void main(String[] args) throws SQLException {
      Database.resolve(args[0], Map.of()).connect("test").close();
    }
  }
}

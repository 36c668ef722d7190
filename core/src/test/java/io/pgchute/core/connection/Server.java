package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.pgchute.stack.EmbeddedPostgres;
import io.pgchute.stack.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A server with what the testkit's lacks: TLS, a Unix socket and several kinds of login. */
final class Server {
  static final String PASSWORD = "hunter2";
  static final String OS_USER = System.getProperty("user.name");
  static final Server SHARED = new Server();

  private static final String RULES =
      """
      local     peered all                         peer
      local     all    all                         scram-sha-256
      hostssl   all    by_certificate 127.0.0.1/32 cert
      hostnossl all    by_certificate 127.0.0.1/32 reject
      hostnossl all    tls_only       127.0.0.1/32 reject
      hostssl   all    plain_only     127.0.0.1/32 reject
      host      all    all            127.0.0.1/32 md5
      """;
  private static final String SETTINGS =
      """
      fsync = off
      listen_addresses = '127.0.0.1'
      ssl = on
      ssl_ca_file = 'root.crt'
      timezone = 'Asia/Kathmandu'
      datestyle = 'ISO, YMD'
      lc_messages = 'C'
      """;

  /** The server ends when this JVM's end of the pipe closes, however that happens. */
  private static final String WATCHDOG = "\"$@\" & read -r _; kill -INT $!; wait";

  final Path socketFolder;
  final int port;
  final Path psql;
  private final String superuserPassword;

  private Server() {
    try {
      Path dir = Files.createTempDirectory("pgchute-tls");
      Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwxr-xr-x"));
      socketFolder = dir.resolve("cluster");
      Path bin;
      try (EmbeddedPostgres first = EmbeddedPostgres.start(dir, Map.of("fsync", "off"))) {
        bin = first.binDir();
        port = first.port();
        superuserPassword = first.password();
      }
      psql = bin.resolve("psql");
      start(bin, socketFolder, dir);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .pollInSameThread()
        .untilAsserted(() -> execute("SELECT"));
    for (String role : List.of("app", "other", "by_certificate", "tls_only", "plain_only")) {
      execute("CREATE ROLE " + role + " LOGIN PASSWORD '" + PASSWORD + "'");
    }
    execute("CREATE DATABASE app OWNER app");
    execute("CREATE DATABASE shop");
    execute("CREATE DATABASE peered");
    if (!OS_USER.equals("postgres")) {
      execute("CREATE ROLE \"" + OS_USER + "\" LOGIN");
    }
  }

  private void start(Path bin, Path cluster, Path dir) throws IOException {
    Files.writeString(cluster.resolve("pg_hba.conf"), RULES);
    Files.writeString(cluster.resolve("postgresql.auto.conf"), SETTINGS);
    for (String name : List.of("root.crt", "server.crt", "server.key")) {
      Files.setOwner(copy(name, cluster.resolve(name)), Files.getOwner(cluster));
    }
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", WATCHDOG, "watchdog"));
    if (OS_USER.equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=" + Files.getOwner(cluster).getName()));
    }
    command.addAll(List.of(bin + "/postgres", "-D" + cluster, "-k" + cluster, "-p" + port));
    Process process =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectErrorStream(true)
            .redirectOutput(dir.resolve("server.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(process, dir)));
  }

  private static void stop(Process process, Path dir) {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process.onExit().join();
    Folders.delete(dir);
  }

  /** Copies a stored certificate or key to a file that only its owner can access. */
  static Path copy(String name, Path file) throws IOException {
    try (InputStream in = Server.class.getResourceAsStream(name)) {
      return writePrivately(file, in.readAllBytes());
    }
  }

  static Path writePrivately(Path file, String text) throws IOException {
    return writePrivately(file, text.getBytes(UTF_8));
  }

  private static Path writePrivately(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  Connection superuser(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?sslmode=disable",
        "postgres",
        superuserPassword);
  }

  void execute(String sql) {
    try (Connection connection = superuser("postgres")) {
      connection.createStatement().execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}

package io.pgchute.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedPostgresTest {
  private static final Map<String, String> QUICK = Map.of("fsync", "off");

  // Mode 0700, so as root these tests also cover a folder that the server's account cannot enter.
  @TempDir Path dir;

  private static String ask(EmbeddedPostgres server, String sql) throws SQLException {
    try (Connection session =
            DriverManager.getConnection(server.jdbcUrl(), server.user(), server.password());
        ResultSet result = session.createStatement().executeQuery(sql)) {
      result.next();
      return result.getString(1);
    }
  }

  @Test
  void listensOnLoopbackAndAdmitsOnlyItsPassword() throws Exception {
    Map<String, String> settings = Map.of("fsync", "off", "cluster_name", "a 'b' $c");
    try (EmbeddedPostgres server = EmbeddedPostgres.start(dir.resolve("a b'c"), settings)) {
      assertThat(ask(server, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
      assertThat(ask(server, "SHOW cluster_name")).isEqualTo("a 'b' $c");
      assertThat(ask(server, "SHOW server_encoding")).isEqualTo("UTF8");
      assertThat(ask(server, "SELECT array_agg(DISTINCT auth_method) FROM pg_hba_file_rules"))
          .isEqualTo("{scram-sha-256}");
      assertThatThrownBy(() -> DriverManager.getConnection(server.jdbcUrl(), server.user(), "no"))
          .hasMessageContaining("password authentication failed");
      assertThat(Files.getPosixFilePermissions(dir.resolve("a b'c/password")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(server.jdbcUrl() + server.describe()).doesNotContain(server.password());
    }
  }

  @Test
  void restartKeepsDataAndPasswordAndThePortWhileItIsFree() throws Exception {
    EmbeddedPostgres first = EmbeddedPostgres.start(dir, QUICK);
    try (first) {
      ask(first, "SELECT lo_from_bytea(7, 'kept')");
      assertThatThrownBy(() -> EmbeddedPostgres.start(dir, QUICK))
          .hasMessageStartingWith("Another PostgreSQL server is using");
    }
    try (EmbeddedPostgres second = EmbeddedPostgres.start(dir, QUICK)) {
      assertThat(second.uri()).isEqualTo(first.uri());
    }
    try (ServerSocket taken = new ServerSocket(first.port(), 1, InetAddress.getLoopbackAddress());
        EmbeddedPostgres third = EmbeddedPostgres.start(dir, QUICK)) {
      assertThat(third.port()).isNotEqualTo(taken.getLocalPort());
      assertThat(ask(third, "SELECT encode(lo_get(7), 'escape')")).isEqualTo("kept");
    }
  }

  @Test
  void usesTheBundledBinariesWhenNoneAreInstalledAndKeepsToTheirVersion() throws Exception {
    String version;
    try (EmbeddedPostgres server = EmbeddedPostgres.start(dir, QUICK, "", List.of())) {
      version = ask(server, "SELECT current_setting('server_version_num')::int / 10000");
      assertThat(server.describe()).startsWith("PostgreSQL " + version).contains("bundled");
    }
    try (EmbeddedPostgres server = EmbeddedPostgres.start(dir, QUICK)) {
      assertThat(ask(server, "SHOW server_version")).startsWith(version);
    }
  }

  @Test
  void findsInstalledBinariesOnThePathBeforeAnyOthers() {
    Map<String, String> environment = Map.of("PATH", "/a:relative:/b", "CONDA_PREFIX", "/conda");

    assertThat(PostgresBinaries.usualFolders(environment))
        .startsWith(Path.of("/a"), Path.of("/b"))
        .contains(Path.of("/conda/bin"));
  }

  @Test
  void namesTheVersionThatAnOldClusterNeeds() throws Exception {
    EmbeddedPostgres.start(dir, QUICK).close();
    Files.writeString(dir.resolve("cluster/PG_VERSION"), "7\n");

    assertThatThrownBy(() -> EmbeddedPostgres.start(dir, QUICK))
        .hasMessageContaining("needs PostgreSQL 7, which was not found");
  }

  @Test
  void saysWhyItCannotStart() {
    assertThatThrownBy(() -> EmbeddedPostgres.start(dir, QUICK, "/no/such", List.of()))
        .hasMessage("PG_BIN is /no/such, which has no working initdb and postgres.");
    assertThatThrownBy(() -> EmbeddedPostgres.start(dir, Map.of("fsync", "off", "bogus", "1")))
        .isInstanceOf(StackException.class)
        .hasMessageContaining("unrecognized configuration parameter \"bogus\"");
  }

  @Test
  void killingTheJvmLeavesNoProcessAndTheServerCanStartAgainAtOnce() throws Exception {
    List<ProcessHandle> started;
    try (OtherJvm jvm = OtherJvm.start(Victim.class, dir)) {
      started = jvm.process().descendants().toList();
      assertThatThrownBy(() -> EmbeddedPostgres.start(dir, QUICK))
          .hasMessageStartingWith("Another PostgreSQL server is using");
    }

    try (EmbeddedPostgres server = EmbeddedPostgres.start(dir, QUICK)) {
      assertThat(ask(server, "SELECT 1")).isEqualTo("1");
    }
    assertThat(started).hasSizeGreaterThan(3);
    // An orphan that has ended may stay listed, with no command, until something reaps it.
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> started.stream().allMatch(process -> process.info().command().isEmpty()));
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  static final class Victim {
    public static void main(String[] args) throws Exception {
      EmbeddedPostgres.start(Path.of(args[0]), QUICK);
      OtherJvm.awaitKill();
    }
  }
}

package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A user with an empty home folder, whose variables and default socket lead to {@link Server}. In a
 * target, PORT and SOCKET stand for that server's, and ~ for the home folder. Where the server's
 * programs include psql, it has to agree.
 */
final class Client {
  static final String WHO =
      "SELECT concat_ws(' ', user, current_database(), CASE WHEN inet_client_addr() IS NULL"
          + " THEN 'socket' WHEN ssl THEN 'tls' ELSE 'plain' END)"
          + " FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

  private final Server server = Server.SHARED;
  private final Map<String, String> environment = new HashMap<>();
  private final Path home;

  private record Outcome(int exit, String output) {}

  Client(Path home) {
    this.home = home;
    set("HOME=~ PGSYSCONFDIR=~/etc PGHOST=127.0.0.1 PGPORT=PORT PGGSSENCMODE=disable");
    set("PGUSER=app PGPASSWORD=" + Server.PASSWORD);
  }

  /** Takes NAME=value pairs with spaces between them. An empty value unsets the variable. */
  Client set(String variables) {
    for (String variable : variables.split(" ")) {
      String[] pair = variable.split("=", 2);
      environment.compute(pair[0], (name, old) -> pair[1].isEmpty() ? null : expand(pair[1]));
    }
    return this;
  }

  Client set(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Path write(String name, String text) throws IOException {
    return Server.writePrivately(home.resolve(name), expand(text));
  }

  Database database(String target) {
    return Database.resolve(expand(target), environment, List.of(server.socketFolder.toString()));
  }

  String ask(String target, String query) throws SQLException {
    try (Connection connection = database(target).connect("test")) {
      return value(connection, query);
    }
  }

  static String value(Connection connection, String query) throws SQLException {
    ResultSet result = connection.createStatement().executeQuery(query);
    assertThat(result.next()).isTrue();
    return result.getString(1);
  }

  void assertLikePsql(String target, String query, String expected) throws Exception {
    assertThat(ask(target, query)).isEqualTo(expected);
    if (Files.exists(server.psql)) {
      assertThat(psql(target, query)).as("psql").isEqualTo(new Outcome(0, expected));
    }
  }

  void assertRefusedLikePsql(String target, String reason) throws Exception {
    assertRefused(target, reason);
    if (Files.exists(server.psql)) {
      Outcome outcome = psql(target, "SELECT");
      assertThat(outcome.exit()).as("psql: %s", outcome.output()).isEqualTo(2);
    }
  }

  void assertRefused(String target, String reason) {
    LoadException failure =
        catchThrowableOfType(LoadException.class, () -> ask(target, "SELECT 1"));
    assertThat(failure).hasMessageContaining(expand(reason)).hasMessageNotContaining("\n");
    assertThat(failure.code()).isEqualTo(ErrorCode.DATABASE_UNREACHABLE);
    assertThat(trace(failure)).doesNotContain(Server.PASSWORD);
  }

  /** All that a log could show of the failure. */
  static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  private Outcome psql(String target, String query) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(server.psql.toString(), "-XAtw", "-d", expand(target), "-c", query);
    command.environment().clear();
    command.environment().putAll(environment);
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    return new Outcome(process.waitFor(), output);
  }

  private String expand(String text) {
    String folder = server.socketFolder.toString();
    return text.replaceAll("(?<!PG)PORT", Integer.toString(server.port))
        .replace("ENCODED_SOCKET", folder.replace("/", "%2F"))
        .replace("SOCKET", folder)
        .replace("~", home.toString());
  }
}

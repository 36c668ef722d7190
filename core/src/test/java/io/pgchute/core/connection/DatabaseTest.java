package io.pgchute.core.connection;

import static io.pgchute.core.connection.Client.WHO;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
  private final Server server = Server.SHARED;
  @TempDir private Path home;
  private Client client;

  @BeforeEach
  void createClient() {
    client = new Client(home).set("PGSSLMODE=disable");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                                      | app app plain
          shop                                                    | app shop plain
          postgresql://                                           | app app plain
          postgres:///shop                                        | app shop plain
          postgresql://other:hunter%32@127.0.0.1:PORT/sh%6Fp      | other shop plain
          postgresql://app@127.0.0.1/app?user=other&dbname=shop   | other shop plain
          postgresql://:PORT/shop?ssl=true                        | app shop tls
          postgresql://ENCODED_SOCKET/shop                        | app shop socket
          postgresql:///shop?host=SOCKET&sslmode=verify-full      | app shop socket
          host=SOCKET user = other  dbname='shop'                 | other shop socket
          dbname=app dbname=sh\\op application_name='it\\'s me'   | app shop plain
          host=db.test hostaddr=127.0.0.1 connect_timeout=0       | app app plain
          requiressl=1                                            | app app tls
          target_session_attrs=read-write                         | app app plain
          target_session_attrs=prefer-standby                     | app app plain
          host=~,SOCKET                                           | app app socket
          """)
  void targetOutranksVariablesAsInPsql(String target, String expected) throws Exception {
    client.assertLikePsql(target, WHO, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://127.0.0.1:PORT/shop?user=other&password=hunter2 | other shop plain
          jdbc:postgresql:shop                                              | app shop plain
          jdbc:postgresql:///?sslmode=require&preferQueryMode=simple        | app app tls
          jdbc:postgresql:///?targetServerType=primary&ApplicationName=x    | app app plain
          """)
  void jdbcUrlIsUnderstood(String target, String expected) throws Exception {
    assertThat(client.ask(target, WHO)).isEqualTo(expected);
  }

  @Test
  void jdbcSchemaJoinsTheOptions() throws Exception {
    String url = "jdbc:postgresql:///?currentSchema=a,+b&options=-c+work_mem=5MB";
    String query = "SELECT current_setting('search_path') || '|' || current_setting('work_mem')";
    assertThat(client.ask(url, query)).isEqualTo("a, b|5MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a+b c", "it's\\:@/?&=%#", "pässwörd\u00a0ﬁ", "key🔑", "tab\tbed", "אa"})
  void anyPasswordLogsIn(String password) throws Exception {
    String role = "odd" + Integer.toHexString(password.hashCode());
    server.execute("CREATE ROLE " + role + " LOGIN PASSWORD $$" + password + "$$");
    String encoded = URLEncoder.encode(password, "UTF-8").replace("+", "%20").replace("%2B", "+");
    client.assertLikePsql(
        "postgresql://" + role + ":" + encoded + "@/shop", WHO, role + " shop plain");
  }

  @Test
  void givenCredentialsReplaceTheTargets() throws Exception {
    Database database = client.database("user=app password=wrong dbname=shop");
    try (Connection connection =
        database.withCredentials("other", Server.PASSWORD).withCredentials(null, "").connect("x")) {
      assertThat(Client.value(connection, WHO)).isEqualTo("other shop plain");
    }
  }

  @Test
  void systemUserLogsInOverTheSocketWithNoPassword() throws Exception {
    String owner = Files.getOwner(server.socketFolder).getName();
    client.set("PGUSER= PGPASSWORD= PGHOST=SOCKET PGDATABASE=peered");
    client.assertLikePsql("requirepeer=" + owner, WHO, Server.OS_USER + " peered socket");
    client.assertRefusedLikePsql("requirepeer=somebody", "the server runs as " + owner);
  }

  @Test
  void defaultSocketIsLocalhostInThePasswordFile() throws Exception {
    client.set("PGHOST= PGPASSWORD=").write(".pgpass", "localhost:PORT:*:*:hunter2");
    assertThat(client.ask("", WHO)).isEqualTo("app app socket");
  }

  @Test
  void defaultSocketIsFoundOnceItAppears() throws Exception {
    String target = "user=app password=hunter2 sslmode=disable port=" + server.port;
    Database database =
        Database.resolve(target, Map.of("HOME", home.toString()), List.of(home.toString()));
    assertThat(database.describe()).isEqualTo("app@localhost:" + server.port + "/app");

    String socket = ".s.PGSQL." + server.port;
    Files.createSymbolicLink(home.resolve(socket), server.socketFolder.resolve(socket));
    try (Connection connection = database.connect("test")) {
      assertThat(Client.value(connection, WHO)).isEqualTo("app app socket");
    }
    Files.delete(home.resolve(socket));
  }

  @Test
  void firstMatchingLineOfThePasswordFileCounts() throws Exception {
    server.execute("CREATE ROLE \"a:b\" LOGIN PASSWORD 'x:y\\z'");
    client.set("PGPASSWORD=");
    client.write(
        ".pgpass",
        """
        #*:*:*:*:no
        127.0.0.1:1:*:*:no
        localhost:*:*:*:no
        *:*:shop:a\\:b:x\\:y\\\\z:rest
        127.0.0.1:PORT:app:app:hunter2\r
        *:*:*:*:no
        """);
    client.assertLikePsql("", WHO, "app app plain");
    client.assertLikePsql("user=a:b dbname=shop", WHO, "a:b shop plain");
    client.assertRefusedLikePsql("shop", "the password came from ~/.pgpass");
  }

  @Test
  void passwordFileThatOthersCanReadIsIgnored() throws Exception {
    Path file = client.set("PGPASSWORD= PGPASSFILE=~/secrets").write("secrets", "*:*:*:*:hunter2");
    client.assertLikePsql("", WHO, "app app plain");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    client.assertRefusedLikePsql("", "~/secrets is ignored because others can access it");
  }

  @Test
  void serviceRanksBetweenTargetAndVariables() throws Exception {
    client.write(".pg_service.conf", "[a]\n# note\n  user=other\ndbname=shop\n[b]\nhost=SOCKET\n");
    client.write("etc/pg_service.conf", "[a]\nhost=SOCKET\n[system]\ndbname=shop\n");
    client.write("named", "[a]\ndbname=postgres\n");
    client.assertLikePsql("service=a", WHO, "other shop plain");
    client.assertLikePsql("postgresql://app@?service=a", WHO, "app shop plain");
    client.assertLikePsql("service=system", WHO, "app shop plain");
    client.set("PGSERVICE=a PGSERVICEFILE=~/named").assertLikePsql("", WHO, "app postgres plain");
  }

  @Test
  void hostThatRefusesIsPassedOver() throws Exception {
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0));
      String uri = "postgresql://127.0.0.1:" + closed.getLocalPort() + ",127.0.0.1:PORT";
      client.assertLikePsql(uri, WHO, "app app plain");
    }
  }
}

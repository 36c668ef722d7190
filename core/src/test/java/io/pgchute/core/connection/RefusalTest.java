package io.pgchute.core.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TcpProxy;
import io.pgchute.testkit.TestDatabase;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class RefusalTest {
  @TempDir private Path home;
  private Client client;

  @BeforeEach
  void createClient() {
    client = new Client(home);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          password=hunter22                    | password authentication failed for user "app".
          password=hunter22 host=SOCKET,~      | password authentication failed for user "app".
          password=''                          | none was given; set PGPASSWORD or add a line to ~/
          dbname=missing                       | app@127.0.0.1:PORT/missing: database "missing" does
          user=tls_only sslmode=disable        | pg_hba.conf rejects connection
          options=-cnonsense=1                 | unrecognized configuration parameter "nonsense"
          host=~                               | there is no socket ~/.s.PGSQL.PORT.
          target_session_attrs=standby         | the server is not standby
          """)
  void refusalSaysWhy(String target, String reason) throws Exception {
    client.assertRefusedLikePsql(target, reason);
  }

  @ParameterizedTest
  @CsvSource({"channel_binding=require sslmode=disable, Binding", "require_auth=md5, not allowed"})
  void otherLoginThanDemandedIsRefused(String target, String reason) {
    client.assertRefused(target, reason);
  }

  @Test
  void everyHostIsNamedWithItsReason() throws Exception {
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0));
      int port = closed.getLocalPort();
      // The JDK gives up on this name without asking a name server.
      client.assertRefused(
          "host=[nowhere,127.0.0.1 port=" + port,
          "at [nowhere:%s the host is unknown; at 127.0.0.1:%s the connection was refused."
              .formatted(port, port));
    }
  }

  @Test
  void silentServerTimesOut() throws Exception {
    try (ServerSocket tcp = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"));
        ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      unix.bind(UnixDomainSocketAddress.of(home.resolve(".s.PGSQL." + tcp.getLocalPort())));
      client.set("PGCONNECT_TIMEOUT=1 PGPORT=" + tcp.getLocalPort());
      client.assertRefused("", "it timed out after 1 s");
      client.assertRefused("host=~", "it timed out after 1 s");
    }
  }

  @Test
  void interruptEndsTheWaitAndStaysSet() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      Thread.currentThread().interrupt();
      try {
        client.assertRefused("port=" + silent.getLocalPort(), "the attempt was interrupted");
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
    }
  }

  @Test
  void serverThatHangsUpIsReported() {
    try (TcpProxy proxy = TcpProxy.to("127.0.0.1", Server.SHARED.port)) {
      proxy.cutBefore("client_encoding");
      client.assertRefused(
          "sslmode=disable port=" + proxy.port(), "the server closed the connection");
    }
  }

  @Test
  void serverWithoutTlsIsRefusedOnlyWhenTlsIsDemanded() throws Exception {
    try (TestDatabase plain = TestDatabase.create()) {
      assertThat(client.ask(plain.uri(), Client.WHO)).endsWith(" plain");
      client.assertRefused(plain.uri() + "?sslmode=require", "the server does not offer TLS");
    }
  }
}

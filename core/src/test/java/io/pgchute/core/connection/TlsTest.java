package io.pgchute.core.connection;

import static io.pgchute.core.connection.Client.WHO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest {
  private static final Pattern STORED_FILE = Pattern.compile("(?<=~/)\\S+");

  @TempDir private Path home;
  private Client client;

  @BeforeEach
  void createClient() {
    client = new Client(home).set("PGHOSTADDR=127.0.0.1 PGDATABASE=shop");
  }

  private String withFiles(String target) throws IOException {
    for (String name : STORED_FILE.matcher(target).results().map(MatchResult::group).toList()) {
      Server.copy(name, home.resolve(name));
    }
    return target;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sslmode=prefer                                                | app shop tls
          sslmode=allow                                                 | app shop plain
          sslmode=allow user=tls_only                                   | tls_only shop tls
          sslmode=prefer user=plain_only                                | plain_only shop plain
          sslmode=prefer sslrootcert=~/other-root.crt                   | app shop plain
          sslmode=require channel_binding=require                       | app shop tls
          sslmode=verify-ca sslrootcert=~/root.crt host=wrong.test      | app shop tls
          sslmode=verify-ca sslrootcert=~/root.crt sslcrl=~/empty.crl   | app shop tls
          sslmode=verify-full sslrootcert=~/root.crt                    | app shop tls
          sslmode=verify-full sslrootcert=~/root.crt host=DB.test       | app shop tls
          sslmode=verify-full sslrootcert=~/root.crt host=a.pool.test   | app shop tls
          """)
  void modeDecidesAsInPsql(String target, String expected) throws Exception {
    client.assertLikePsql(withFiles(target), WHO, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sslmode=verify-ca                                             | root.crt does not exist
          sslmode=verify-ca sslrootcert=~/other-root.crt                | is not trusted
          sslmode=require sslrootcert=~/other-root.crt                  | is not trusted
          sslmode=verify-ca sslrootcert=~/expired-root.crt              | expired
          sslmode=verify-ca sslrootcert=~/root.crt sslcrl=~/revoked.crl | revoked
          sslmode=verify-ca sslrootcert=~/rsa.key                       | no certificate can be read
          sslmode=verify-full sslrootcert=system                        | TLS failed
          sslmode=verify-full sslrootcert=~/root.crt host=wrong.test    | not for "wrong.test"
          sslmode=verify-full sslrootcert=~/root.crt host=common.test   | not for "common.test"
          sslmode=verify-full sslrootcert=~/root.crt host=a.b.pool.test | not for "a.b.pool.test"
          sslmode=prefer sslrootcert=~/other-root.crt user=tls_only     | ; without TLS, pg_hba.conf
          sslmode=prefer user=by_certificate                            | valid client certificate
          sslmode=require sslcert=~/rsa.crt                             | key does not exist
          sslmode=require sslcert=~/rsa.crt sslkey=~/ec.key             | belongs to the certificate
          sslmode=require sslcert=~/ec.crt sslkey=~/server.key          | TLS failed
          sslmode=require sslcert=~/rsa.crt sslkey=~/rsa-encrypted.key sslpassword=x | sslpassword
          """)
  void unsafeConnectionIsRefusedAsInPsql(String target, String reason) throws Exception {
    client.assertRefusedLikePsql(withFiles(target), reason);
  }

  @ParameterizedTest
  @CsvSource({
    "sslcert=~/rsa.crt sslkey=~/rsa.key",
    "sslcert=~/rsa.crt sslkey=~/rsa-traditional.key",
    "sslcert=~/rsa.crt sslkey=~/rsa-encrypted.key sslpassword=hunter2",
    "sslcert=~/rsa.crt sslkey=~/rsa.pk8",
    "sslcert=~/ec.crt sslkey=~/ec.key",
    "sslcert=~/ec.crt sslkey=~/ec.key ssl_max_protocol_version=TLSv1.2"
  })
  void clientCertificateLogsIn(String target) throws Exception {
    client.set("PGUSER=by_certificate PGPASSWORD=");
    client.assertLikePsql(withFiles(target), WHO, "by_certificate shop tls");
  }

  @Test
  void keyStoreOfAJdbcUrlLogsIn() throws Exception {
    String url = "jdbc:postgresql:///?user=by_certificate&sslpassword=hunter2&sslkey=~/rsa.p12";
    assertThat(client.ask(withFiles(url), WHO)).isEqualTo("by_certificate shop tls");
  }

  @Test
  void filesInTheHomeFolderAreUsedWhileTheKeyIsPrivate() throws Exception {
    Server.copy("root.crt", home.resolve(".postgresql/root.crt"));
    Server.copy("ec.crt", home.resolve(".postgresql/postgresql.crt"));
    Path key = Server.copy("ec.key", home.resolve(".postgresql/postgresql.key"));
    client.set("PGUSER=by_certificate PGSSLMODE=verify-full");
    client.assertLikePsql("", WHO, "by_certificate shop tls");
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r--r--"));
    client.assertRefusedLikePsql("", "run chmod 600");
  }

  @Test
  void directNegotiationWorksFromVersion17() throws Exception {
    String target = "sslmode=require sslnegotiation=direct";
    if (Integer.parseInt(client.ask("", "SHOW server_version_num")) >= 170_000) {
      client.assertLikePsql(target, WHO, "app shop tls");
    } else {
      client.assertRefused(target, "TLS failed");
    }
  }

  @Test
  void commonNameCountsWhenThereIsNoOther() throws Exception {
    X509Certificate certificate =
        Certificates.read(Server.copy("ec.crt", home.resolve("c"))).get(0);
    HostNames.check("by_certificate", certificate);
    assertThatThrownBy(() -> HostNames.check("db", certificate))
        .hasMessage("the server's certificate is for \"by_certificate\", not for \"db\"");
  }
}

package io.pgchute.core.connection;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * The driver's TLS sockets. Nothing is read or set up until a server has agreed to TLS, and the
 * files are read anew for each connection, so renewed certificates take effect.
 */
final class Tls {
  private static final String HOST = "pgchute.tls.host";
  private static final String MODE = "pgchute.tls.mode";
  private static final String ROOTS = "pgchute.tls.roots";
  private static final String REVOKED = "pgchute.tls.revoked";
  private static final String CERTIFICATE = "pgchute.tls.certificate";
  private static final String KEY = "pgchute.tls.key";
  private static final String KEY_PASSWORD = "sslpassword";
  private static final String SNI = "pgchute.tls.sni";
  private static final String OLDEST = "pgchute.tls.oldest";
  private static final String NEWEST = "pgchute.tls.newest";
  private static final String SYSTEM = "system";

  private Tls() {}

  static void configure(Properties driver, Settings settings, Endpoint endpoint) {
    // As in libpq, sslmode does not apply to a Unix socket.
    String mode = endpoint.isSocket() ? "disable" : settings.sslMode();
    // The certificate and its name are checked here, so the driver only has to insist on TLS.
    driver.setProperty("sslmode", mode.startsWith("verify") ? "require" : mode);
    driver.setProperty("sslfactory", Factory.class.getName());
    if (!endpoint.isSocket()) {
      driver.setProperty("sslNegotiation", settings.get(Keyword.SSLNEGOTIATION, "postgres"));
    }
    driver.setProperty(HOST, endpoint.host());
    driver.setProperty(MODE, mode);
    driver.setProperty(ROOTS, file(settings, Keyword.SSLROOTCERT, "root.crt"));
    driver.setProperty(REVOKED, file(settings, Keyword.SSLCRL, "root.crl"));
    if (!settings.get(Keyword.SSLCERTMODE).equals("disable")) {
      driver.setProperty(CERTIFICATE, file(settings, Keyword.SSLCERT, "postgresql.crt"));
      driver.setProperty(KEY, file(settings, Keyword.SSLKEY, "postgresql.key"));
    }
    driver.setProperty(KEY_PASSWORD, settings.get(Keyword.SSLPASSWORD));
    driver.setProperty(SNI, settings.get(Keyword.SSLSNI, "1"));
    driver.setProperty(OLDEST, settings.get(Keyword.SSL_MIN_PROTOCOL_VERSION, "TLSv1.2"));
    driver.setProperty(NEWEST, settings.get(Keyword.SSL_MAX_PROTOCOL_VERSION, "TLSv1.9"));
  }

  private static String file(Settings settings, Keyword keyword, String usualName) {
    return settings.file(keyword, ".postgresql/" + usualName).toString();
  }

  /** Public because the driver creates it by name. The driver only layers it over a socket. */
  public static final class Factory extends WrappedFactory {
    private final Properties properties;

    public Factory(Properties properties) {
      this.properties = properties;
    }

    @Override
    public Socket createSocket(Socket plain, String unused, int port, boolean autoClose)
        throws IOException {
      String host = properties.getProperty(HOST);
      // Without a host here, the JDK sends no server name but the one in the parameters.
      SSLSocket tls = (SSLSocket) context().getSocketFactory().createSocket(plain, "", port, true);
      SSLParameters parameters = tls.getSSLParameters();
      parameters.setProtocols(
          Arrays.stream(parameters.getProtocols())
              .filter(version -> version.compareTo(properties.getProperty(OLDEST)) >= 0)
              .filter(version -> version.compareTo(properties.getProperty(NEWEST)) <= 0)
              .toArray(String[]::new));
      if (properties.getProperty(SNI).equals("1") && isServerName(host)) {
        parameters.setServerNames(List.of(new SNIHostName(host.replaceFirst("\\.$", ""))));
      }
      tls.setSSLParameters(parameters);
      boolean checksName = properties.getProperty(MODE).equals("verify-full");
      return new TlsSocket(tls, plain, checksName ? host : "", properties);
    }

    private static boolean isServerName(String host) {
      return !Endpoint.isNumeric(host) && host.matches("(\\p{Alnum}++(-++\\p{Alnum}++)*+\\.?)++");
    }

    private SSLContext context() throws SSLException {
      try {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(identity(), trust(), null);
        return context;
      } catch (GeneralSecurityException e) {
        throw new SSLException(e.getMessage(), e);
      }
    }

    private KeyManager[] identity() throws SSLException {
      if (properties.getProperty(CERTIFICATE) == null) {
        return new KeyManager[0];
      }
      return ClientCertificate.load(
          path(CERTIFICATE), path(KEY), properties.getProperty(KEY_PASSWORD).toCharArray());
    }

    /** As in libpq, a root certificate that exists is used in every mode. */
    private TrustManager[] trust() throws GeneralSecurityException, SSLException {
      if (properties.getProperty(ROOTS).equals(SYSTEM)) {
        return Certificates.trustingSystem(path(REVOKED));
      }
      if (Files.exists(path(ROOTS))) {
        return Certificates.trusting(path(ROOTS), path(REVOKED));
      }
      if (properties.getProperty(MODE).startsWith("verify")) {
        throw new SSLException(
            "the root certificate "
                + path(ROOTS)
                + " does not exist; name one in sslrootcert, or use sslrootcert=system");
      }
      return new TrustManager[] {new NonValidatingFactory.NonValidatingTM()};
    }

    private Path path(String property) {
      return Path.of(properties.getProperty(property));
    }
  }
}

package io.pgchute.core.connection;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.postgresql.util.GT;

/**
 * Says why an attempt failed, as a clause. The driver's own messages mostly say only that it did.
 */
final class Reasons {
  private static final String WRONG_PASSWORD = "28P01";

  private Reasons() {}

  static String of(SQLException failure, Settings settings, Endpoint endpoint) {
    String reason = single(failure, settings, endpoint);
    for (Throwable other : failure.getSuppressed()) {
      if (other instanceof SQLException withTls
          && SqlErrors.cause(withTls, SSLException.class) != null) {
        return single(withTls, settings, endpoint) + "; without TLS, " + reason;
      }
    }
    return reason;
  }

  private static String single(SQLException failure, Settings settings, Endpoint endpoint) {
    if (SqlErrors.fromServer(failure) != null) {
      boolean fromFile =
          WRONG_PASSWORD.equals(failure.getSQLState()) && settings.get(Keyword.PASSWORD).isEmpty();
      return SqlErrors.clause(failure)
          + (fromFile ? "; the password came from " + new PasswordFile(settings).path() : "");
    }
    if (failure instanceof Attempt.PasswordWanted) {
      return "it asks for a password and none was given; " + new PasswordFile(settings).advice();
    }
    if (Thread.currentThread().isInterrupted()) {
      return "the attempt was interrupted";
    }
    if (SqlErrors.cause(failure, SocketTimeoutException.class) != null
        || says(failure, "Connection attempt timed out.")) {
      return "it timed out after " + settings.timeoutSeconds() + " s (see connect_timeout)";
    }
    if (says(failure, "The server does not support SSL.")) {
      return "the server does not offer TLS, which sslmode=" + settings.sslMode() + " demands";
    }
    SSLException tls = SqlErrors.cause(failure, SSLException.class);
    if (tls != null) {
      return "TLS failed: " + tls(tls);
    }
    if (endpoint.isSocket() && Files.notExists(endpoint.socketFile())) {
      return "there is no socket " + endpoint.socketFile();
    }
    if (SqlErrors.cause(failure, ConnectException.class) != null) {
      return "the connection was refused";
    }
    IOException io = SqlErrors.cause(failure, IOException.class);
    String clause = io == null ? SqlErrors.clause(failure) : SqlErrors.clause(io);
    // Under TLS 1.3 a server that refuses the client's certificate may hang up before its alert is
    // read.
    boolean hungUp = clause.matches("(?i).*(broken pipe|connection reset).*");
    return hungUp && !endpoint.isSocket() && settings.sslMode().matches("require|verify-.*")
        ? "TLS failed, or the server hung up after it: " + clause
        : clause;
  }

  private static String tls(SSLException failure) {
    if (failure instanceof SSLHandshakeException
        && SqlErrors.cause(failure, CertificateException.class) != null) {
      Throwable root = failure;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      return "the server's certificate is not trusted (" + root.getMessage() + "); see sslrootcert";
    }
    return SqlErrors.clause(failure);
  }

  /** The driver translates its messages into the JVM's language. */
  private static boolean says(SQLException failure, String english) {
    return GT.tr(english).equals(failure.getMessage());
  }
}

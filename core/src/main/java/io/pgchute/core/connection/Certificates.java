package io.pgchute.core.connection;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CRL;
import java.security.cert.CertStore;
import java.security.cert.CertificateFactory;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Reads certificates, and decides which servers to trust. */
final class Certificates {
  private Certificates() {}

  static List<X509Certificate> read(Path file) throws SSLException {
    try (InputStream in = Files.newInputStream(file)) {
      List<X509Certificate> all =
          CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
              .map(X509Certificate.class::cast)
              .toList();
      if (all.isEmpty()) {
        throw new IOException("empty");
      }
      return all;
    } catch (IOException | GeneralSecurityException e) {
      throw new SSLException("no certificate can be read from " + file, e);
    }
  }

  static TrustManager[] trusting(Path roots, Path revoked)
      throws GeneralSecurityException, SSLException {
    // The JDK would trust a root beyond its dates, and libpq does not.
    Instant now = Instant.now();
    List<X509Certificate> current =
        read(roots).stream()
            .filter(root -> !now.isBefore(root.getNotBefore().toInstant()))
            .filter(root -> !now.isAfter(root.getNotAfter().toInstant()))
            .toList();
    if (current.isEmpty()) {
      throw new SSLException("the root certificate " + roots + " has expired or is not yet valid");
    }
    return trusting(current, revoked);
  }

  static TrustManager[] trustingSystem(Path revoked) throws GeneralSecurityException, SSLException {
    TrustManagerFactory system = TrustManagerFactory.getInstance("PKIX");
    system.init((KeyStore) null);
    X509TrustManager manager = (X509TrustManager) system.getTrustManagers()[0];
    return trusting(List.of(manager.getAcceptedIssuers()), revoked);
  }

  private static TrustManager[] trusting(List<X509Certificate> roots, Path revoked)
      throws GeneralSecurityException, SSLException {
    Set<TrustAnchor> anchors = new HashSet<>();
    roots.forEach(root -> anchors.add(new TrustAnchor(root, null)));
    PKIXBuilderParameters parameters = new PKIXBuilderParameters(anchors, null);
    parameters.setRevocationEnabled(Files.exists(revoked));
    if (parameters.isRevocationEnabled()) {
      parameters.addCertStore(
          CertStore.getInstance(
              "Collection", new CollectionCertStoreParameters(revocationLists(revoked))));
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(new CertPathTrustManagerParameters(parameters));
    return factory.getTrustManagers();
  }

  private static Collection<? extends CRL> revocationLists(Path file) throws SSLException {
    try (InputStream in = Files.newInputStream(file)) {
      return CertificateFactory.getInstance("X.509").generateCRLs(in);
    } catch (IOException | GeneralSecurityException e) {
      throw new SSLException("no revocation list can be read from " + file, e);
    }
  }
}

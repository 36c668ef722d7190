package io.pgchute.core.connection;

import io.pgchute.core.result.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.net.ssl.SSLException;

/**
 * The name check of {@code verify-full}, by libpq's rules. The driver's own check writes to stderr,
 * and the JDK's refuses an address in the common name, which psql accepts.
 */
final class HostNames {
  private static final int DNS_NAME = 2;
  private static final int IP_ADDRESS = 7;

  private HostNames() {}

  static void check(String host, X509Certificate certificate) throws IOException {
    boolean numeric = Endpoint.isNumeric(host);
    try {
      List<String> names = alternativeNames(certificate, DNS_NAME);
      List<String> addresses = alternativeNames(certificate, IP_ADDRESS);
      if ((numeric ? addresses : names).isEmpty()) {
        names.addAll(commonName(certificate));
      }
      boolean addressMatches =
          numeric && addresses.contains(InetAddress.getByName(host).getHostAddress());
      if (!addressMatches && names.stream().noneMatch(name -> matches(name, host))) {
        names.addAll(addresses);
        String holder = Text.quoted(String.join(", ", names));
        throw new SSLException(
            "the server's certificate is for " + holder + ", not for " + Text.quoted(host));
      }
    } catch (CertificateParsingException | InvalidNameException e) {
      throw new SSLException("the names in the server's certificate cannot be read", e);
    }
  }

  /** A leading asterisk stands for exactly one label. */
  static boolean matches(String name, String host) {
    int dot = host.indexOf('.');
    return name.equalsIgnoreCase(host)
        || (name.length() > 2 && dot > 0 && name.equalsIgnoreCase("*" + host.substring(dot)));
  }

  private static List<String> alternativeNames(X509Certificate certificate, int type)
      throws CertificateParsingException {
    List<String> names = new ArrayList<>();
    Collection<List<?>> entries = certificate.getSubjectAlternativeNames();
    if (entries != null) {
      entries.stream()
          .filter(entry -> entry.get(0).equals(type))
          .forEach(entry -> names.add(String.valueOf(entry.get(1))));
    }
    return names;
  }

  private static List<String> commonName(X509Certificate certificate) throws InvalidNameException {
    for (Rdn part : new LdapName(certificate.getSubjectX500Principal().getName()).getRdns()) {
      if (part.getType().equals("CN")) {
        return List.of(part.getValue().toString());
      }
    }
    return List.of();
  }
}

package io.pgchute.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows the scheme in {@code [user[:password]@][host[:port],...][/dbname][?name=value&...]}.
 * {@link java.net.URI} takes neither several hosts nor the characters that libpq lets through.
 */
final class Uri {
  private static final Pattern FIRST_PARAMETER = Pattern.compile("\\?\\w+=");
  private static final Pattern HOST = Pattern.compile("(?:\\[([^]]+)]|([^:\\[\\]]*))(?::(.*))?");

  private final Map<Keyword, String> address = new EnumMap<>(Keyword.class);
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private final boolean jdbc;
  private boolean atSignInQuery;

  private Uri(boolean jdbc) {
    this.jdbc = jdbc;
  }

  /** In a JDBC URL a plus sign is a space, and a parameter needs no value. */
  static Uri parse(String text, boolean jdbc) {
    Uri uri = new Uri(jdbc);
    int atSign = endOfCredentials(text);
    if (atSign >= 0) {
      String[] credentials = text.substring(0, atSign).split(":", 2);
      if (uri.decode(credentials[0]).contains(":")) {
        throw Settings.wrong("in a URL, the colon between user and password must not be encoded");
      }
      uri.put(Keyword.USER, credentials[0]);
      uri.put(Keyword.PASSWORD, credentials.length > 1 ? credentials[1] : "");
    }
    String[] placeAndQuery = text.substring(atSign + 1).split("\\?", 2);
    if (placeAndQuery[0].contains("@")) {
      throw Settings.wrong("in a URL, write / in a password as %2F and @ in a name as %40");
    }
    String[] hostsAndName = placeAndQuery[0].split("/", 2);
    uri.readHosts(hostsAndName[0]);
    uri.put(Keyword.DBNAME, hostsAndName.length > 1 ? hostsAndName[1] : "");
    uri.readQuery(placeAndQuery.length > 1 ? placeAndQuery[1] : "");
    return uri;
  }

  Map<Keyword, String> address() {
    return address;
  }

  Map<String, String> parameters() {
    return parameters;
  }

  /** Whether an unescaped ? or &amp; in a password could have produced this parameter's name. */
  boolean mayBePartOfPassword(String name) {
    return atSignInQuery
        || parameters.keySet().stream()
            .takeWhile(earlier -> !earlier.equals(name))
            .anyMatch(earlier -> earlier.endsWith("password"));
  }

  private static int endOfCredentials(String text) {
    String authority = text.split("/", 2)[0];
    Matcher query = FIRST_PARAMETER.matcher(authority);
    return authority.lastIndexOf('@', query.find() ? query.start() : authority.length());
  }

  private void readHosts(String list) {
    List<String> hosts = new ArrayList<>();
    List<String> ports = new ArrayList<>();
    for (String entry : list.split(",", -1)) {
      Matcher host = HOST.matcher(entry);
      if (!host.matches()) {
        throw Settings.wrong("an IPv6 address in a URL is written as [::1] or [::1]:5432");
      }
      hosts.add(host.group(1) != null ? host.group(1) : host.group(2));
      ports.add(host.group(3) != null ? host.group(3) : "");
    }
    put(Keyword.HOST, String.join(",", hosts));
    put(Keyword.PORT, String.join(",", ports));
  }

  private void readQuery(String query) {
    atSignInQuery = query.contains("@");
    for (String parameter : query.split("&", -1)) {
      if (parameter.isEmpty()) {
        continue;
      }
      String[] pair = parameter.split("=", 2);
      if (pair.length == 1 && !jdbc) {
        throw Settings.wrong("each parameter of a URL must be name=value; write & in one as %26");
      }
      parameters.put(decode(pair[0]), pair.length == 1 ? "" : decode(pair[1]));
    }
  }

  private void put(Keyword keyword, String encoded) {
    if (!encoded.isEmpty()) {
      address.put(keyword, decode(encoded));
    }
  }

  private String decode(String text) {
    // Checked here because the decoder's own error quotes the text.
    if (text.matches("(?s).*%(?!\\p{XDigit}{2}).*")) {
      throw Settings.wrong("in a URL, % must be followed by two hex digits; write % itself as %25");
    }
    return URLDecoder.decode(jdbc ? text : text.replace("+", "%2B"), UTF_8);
  }
}

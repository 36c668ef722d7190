package io.pgchute.core.connection;

import static java.util.Map.entry;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.postgresql.PGProperty;

/**
 * Translates a JDBC URL into libpq's keywords. No parameter reaches the driver as it is, because
 * many of them change how values are sent, and some load a class by name.
 */
final class JdbcUrl {
  static final String PREFIX = "jdbc:postgresql:";

  private static final Map<String, Keyword> RENAMED =
      Map.ofEntries(
          entry("PGHOST", Keyword.HOST),
          entry("PGPORT", Keyword.PORT),
          entry("PGDBNAME", Keyword.DBNAME),
          entry("connectTimeout", Keyword.CONNECT_TIMEOUT),
          entry("loginTimeout", Keyword.CONNECT_TIMEOUT),
          entry("channelBinding", Keyword.CHANNEL_BINDING),
          entry("requireAuth", Keyword.REQUIRE_AUTH),
          entry("sslNegotiation", Keyword.SSLNEGOTIATION),
          entry("kerberosServerName", Keyword.KRBSRVNAME));
  private static final Set<String> REFUSED =
      Set.of(
          "socketFactory",
          "sslhostnameverifier",
          "sslpasswordcallback",
          "authenticationPluginClassName",
          "localSocketAddress");

  private final Map<Keyword, String> values = new EnumMap<>(Keyword.class);

  private JdbcUrl() {}

  static Map<Keyword, String> parse(String text) {
    String rest = text.substring(PREFIX.length());
    String afterScheme = rest.startsWith("//") ? rest.substring(2) : rest.replaceFirst("^/?", "/");
    Uri uri = Uri.parse(afterScheme, true);
    JdbcUrl url = new JdbcUrl();
    url.values.putAll(uri.address());
    uri.parameters().forEach((name, value) -> url.read(name, value, uri.mayBePartOfPassword(name)));
    url.readTls(uri.parameters());
    String schema = uri.parameters().get("currentSchema");
    if (schema != null) {
      String option = "-c search_path=" + schema.replaceAll("[\\s\\\\]", "\\\\$0");
      url.values.merge(Keyword.OPTIONS, option, (given, added) -> given + " " + added);
    }
    return url.values;
  }

  private void read(String name, String value, boolean mayBePartOfPassword) {
    Keyword keyword = RENAMED.containsKey(name) ? RENAMED.get(name) : Keyword.named(name);
    if (keyword != null) {
      values.put(keyword, value);
    } else if (name.equals("targetServerType")) {
      values.put(Keyword.TARGET_SESSION_ATTRS, sessionAttributes(value));
    } else if (name.equals("gssEncMode")) {
      values.put(Keyword.GSSENCMODE, value.equals("allow") ? "prefer" : value);
    } else if (REFUSED.contains(name) || (name.equals("readOnly") && Boolean.parseBoolean(value))) {
      throw Settings.wrong("the JDBC parameter " + name + " is not supported");
    } else if (PGProperty.forName(name) == null) {
      throw Settings.wrong(Target.unknown(name, mayBePartOfPassword));
    }
  }

  private void readTls(Map<String, String> parameters) {
    String ssl = parameters.getOrDefault("ssl", "false");
    String impliedMode = "verify-full";
    switch (parameters.getOrDefault("sslfactory", "org.postgresql.ssl.LibPQFactory")) {
      case "org.postgresql.ssl.LibPQFactory" -> {}
      case "org.postgresql.ssl.NonValidatingFactory" -> impliedMode = "require";
      case "org.postgresql.ssl.DefaultJavaSSLFactory" -> values.put(Keyword.SSLROOTCERT, "system");
      default -> throw Settings.wrong("this sslfactory is not supported; use sslrootcert");
    }
    if (!ssl.equalsIgnoreCase("false")) {
      values.putIfAbsent(Keyword.SSLMODE, impliedMode);
    }
  }

  private static String sessionAttributes(String serverType) {
    return switch (serverType) {
      case "any" -> "any";
      case "primary", "master" -> "read-write";
      case "secondary", "slave" -> "read-only";
      case "preferSecondary", "preferSlave" -> "prefer-standby";
      default ->
          throw Settings.wrong(
              "targetServerType must be any, primary, secondary or preferSecondary");
    };
  }
}

package io.pgchute.core.connection;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** libpq's connection keywords, each with its environment variable and the values that it takes. */
enum Keyword {
  HOST("PGHOST"),
  HOSTADDR("PGHOSTADDR"),
  PORT("PGPORT"),
  DBNAME("PGDATABASE"),
  USER("PGUSER"),
  PASSWORD("PGPASSWORD"),
  PASSFILE("PGPASSFILE"),
  SERVICE("PGSERVICE"),
  OPTIONS("PGOPTIONS"),
  CONNECT_TIMEOUT("PGCONNECT_TIMEOUT", "-?\\d{1,6}", "a number of seconds"),
  TARGET_SESSION_ATTRS(
      "PGTARGETSESSIONATTRS",
      "any|read-write|read-only|primary|standby|prefer-standby",
      "any, read-write, read-only, primary, standby or prefer-standby"),
  KEEPALIVES_IDLE(null, "\\d{1,4}", "a number of seconds"),
  KEEPALIVES_INTERVAL(null, "\\d{1,4}", "a number of seconds"),
  KEEPALIVES_COUNT(null, "\\d{1,2}", "a number below 100"),
  REQUIREPEER("PGREQUIREPEER"),
  REQUIRE_AUTH(
      "PGREQUIREAUTH",
      "(!?(password|md5|gss|sspi|scram-sha-256|none)(,|$))+",
      "a list of password, md5, gss, sspi, scram-sha-256 and none"),
  KRBSRVNAME("PGKRBSRVNAME"),
  CHANNEL_BINDING("PGCHANNELBINDING", "disable|prefer|require", "disable, prefer or require"),
  SSLMODE(
      "PGSSLMODE",
      "disable|allow|prefer|require|verify-ca|verify-full",
      "disable, allow, prefer, require, verify-ca or verify-full"),
  REQUIRESSL("PGREQUIRESSL", "[01]", "0 or 1"),
  SSLNEGOTIATION("PGSSLNEGOTIATION", "postgres|direct", "postgres or direct"),
  SSLROOTCERT("PGSSLROOTCERT"),
  SSLCRL("PGSSLCRL"),
  SSLCERT("PGSSLCERT"),
  SSLKEY("PGSSLKEY"),
  SSLPASSWORD(null),
  SSLSNI("PGSSLSNI", "[01]", "0 or 1"),
  SSL_MIN_PROTOCOL_VERSION("PGSSLMINPROTOCOLVERSION", "TLSv1(\\.[123])?", "TLSv1.2 or TLSv1.3"),
  SSL_MAX_PROTOCOL_VERSION("PGSSLMAXPROTOCOLVERSION", "TLSv1\\.[23]", "TLSv1.2 or TLSv1.3"),

  // These ask for protection or for a kind of session that cannot be given, so they are refused.
  SSLCERTMODE("PGSSLCERTMODE", "disable|allow", "disable or allow; require is not supported"),
  GSSENCMODE("PGGSSENCMODE", "disable|prefer", "disable or prefer; use TLS for encryption"),
  SSLCRLDIR("PGSSLCRLDIR", "", "left out; name one file in sslcrl"),
  REPLICATION(null, "0|false|off|no", "left out"),
  SCRAM_CLIENT_KEY(null, "", "left out; give a password"),
  SCRAM_SERVER_KEY(null, "", "left out; give a password"),
  OAUTH_ISSUER(null, "", "left out; OAuth is not supported"),
  OAUTH_CLIENT_ID(null, "", "left out; OAuth is not supported"),
  OAUTH_CLIENT_SECRET(null, "", "left out; OAuth is not supported"),
  OAUTH_SCOPE(null, "", "left out; OAuth is not supported"),

  // These have no effect, and are accepted so that a string written for psql works unchanged.
  APPLICATION_NAME(null),
  FALLBACK_APPLICATION_NAME(null),
  CLIENT_ENCODING(null),
  KEEPALIVES(null),
  TCP_USER_TIMEOUT(null),
  LOAD_BALANCE_HOSTS(null),
  SSLCOMPRESSION(null),
  SSLKEYLOGFILE(null),
  GSSLIB(null),
  GSSDELEGATION(null),
  MIN_PROTOCOL_VERSION(null),
  MAX_PROTOCOL_VERSION(null);

  private static final Pattern STRAY_PASSWORD = Pattern.compile("(?i)(password|pwd)\\s*=|://|:.*@");

  private final @Nullable String variable;
  private final String pattern;
  private final String expected;

  Keyword(@Nullable String variable) {
    this(variable, "[^\\x00]*", "text without a zero byte");
  }

  Keyword(@Nullable String variable, String pattern, String expected) {
    this.variable = variable;
    this.pattern = pattern;
    this.expected = expected;
  }

  static @Nullable Keyword named(String name) {
    for (Keyword keyword : values()) {
      if (keyword.label().equals(name)) {
        return keyword;
      }
    }
    return null;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Nullable String variable() {
    return variable;
  }

  /**
   * A quoting mistake can put a password in any value, as in {@code user= password=x}. So the error
   * never shows the value, and one that holds a password is refused before another message can.
   */
  void check(String value) {
    boolean neverShown = this == PASSWORD || this == SSLPASSWORD || this == APPLICATION_NAME;
    if (!neverShown && STRAY_PASSWORD.matcher(value).find()) {
      throw Settings.wrong(
          label()
              + " seems to hold a URL or a password; look for an empty value or a wrong separator");
    }
    if (!value.isEmpty() && !value.matches(pattern)) {
      String source = variable == null ? "" : " (or " + variable + ")";
      throw Settings.wrong(label() + source + " must be " + expected);
    }
  }
}

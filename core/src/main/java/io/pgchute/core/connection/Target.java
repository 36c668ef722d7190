package io.pgchute.core.connection;

import io.pgchute.core.result.Text;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keywords that a connection string sets, in any of its four forms. */
final class Target {
  private static final Pattern PAIR =
      Pattern.compile(
          "\\s*+([^\\s=]++)\\s*+=\\s*+(?:'((?:[^'\\\\]|\\\\.)*+)'|(?!')((?:[^\\s\\\\]|\\\\.?)*+))",
          Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.?)", Pattern.DOTALL);

  private final Map<Keyword, String> values = new EnumMap<>(Keyword.class);

  private Target() {}

  static Map<Keyword, String> parse(String text) {
    Target target = new Target();
    if (text.startsWith("postgresql://") || text.startsWith("postgres://")) {
      target.readUri(Uri.parse(text.substring(text.indexOf("//") + 2), false));
    } else if (text.startsWith(JdbcUrl.PREFIX)) {
      return JdbcUrl.parse(text);
    } else if (text.matches("(?s)\\s*(jdbc:|[\\w+.-]+://).*")) {
      throw Settings.wrong("a URL must start with postgresql://, postgres:// or jdbc:postgresql:");
    } else if (text.contains("=")) {
      target.readPairs(text);
    } else if (!text.isEmpty()) {
      target.values.put(Keyword.DBNAME, text);
    }
    return target.values;
  }

  private void readUri(Uri uri) {
    values.putAll(uri.address());
    uri.parameters()
        .forEach(
            (name, value) -> {
              if (name.equals("ssl") && value.equals("true")) {
                values.put(Keyword.SSLMODE, "require");
              } else {
                put(name, value, uri.mayBePartOfPassword(name));
              }
            });
  }

  private void readPairs(String text) {
    Matcher pair = PAIR.matcher(text);
    for (int at = 0; !text.substring(at).isBlank(); at = pair.end()) {
      if (!pair.region(at, text.length()).lookingAt()) {
        throw Settings.wrong(
            "each must be key=value, and a value with spaces needs a pair of single quotes");
      }
      String name = pair.group(1);
      String value = pair.group(2) != null ? pair.group(2) : pair.group(3);
      boolean afterPassword =
          values.containsKey(Keyword.PASSWORD) || values.containsKey(Keyword.SSLPASSWORD);
      put(name, ESCAPE.matcher(value).replaceAll("$1"), afterPassword);
    }
  }

  private void put(String name, String value, boolean mayBePartOfPassword) {
    Keyword keyword = Keyword.named(name);
    if (keyword == null) {
      throw Settings.wrong(unknown(name, mayBePartOfPassword));
    }
    values.put(keyword, value);
  }

  static String unknown(String name, boolean mayBePartOfPassword) {
    return mayBePartOfPassword || !name.matches("(?i)(?!.*password.)\\w+")
        ? "a keyword is unknown, or the password needs quotes or percent-encoding"
        : "the keyword " + Text.quoted(name) + " is unknown";
  }
}

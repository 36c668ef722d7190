package io.pgchute.cli.output;

import io.pgchute.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The passwords on a command line. Any argument may hold one, since a slip of the hand turns a
 * connection string into a file name or an unknown option, which a message then repeats.
 */
public final class Secrets {
  private static final String QUOTED_OR_BARE = "'(?:\\\\.|[^'\\\\])*+'?|(?:\\\\.|\\S)*+";
  private static final Pattern PASSWORD =
      Pattern.compile("(?is)(://[^:/]*:).*(?=@)|(password\\s*=\\s*)(?:" + QUOTED_OR_BARE + ")");

  private record Found(String text, String masked) {}

  private final List<Found> found = new ArrayList<>();

  public Secrets(List<String> arguments) {
    for (String argument : arguments) {
      Matcher match = PASSWORD.matcher(argument);
      while (match.find()) {
        String before = match.group(1) == null ? match.group(2) : match.group(1);
        found.add(new Found(match.group(), before + "***"));
      }
    }
    if (found.size() > 1) {
      found.sort(Comparator.comparingInt(secret -> -secret.text().length()));
    }
  }

  /** The text with asterisks for those passwords. */
  public String hide(String text) {
    String hidden = text;
    for (Found secret : found) {
      hidden = hidden.replace(secret.text(), secret.masked());
    }
    return hidden;
  }

  public String hideInJson(String json) {
    String hidden = json;
    for (Found secret : found) {
      hidden = hidden.replace(escaped(secret.text()), escaped(secret.masked()));
    }
    return hidden;
  }

  private static String escaped(String text) {
    String json = new JsonObject().put("", text).toString();
    return json.substring("{\"\":\"".length(), json.length() - "\"}".length());
  }

  /** A valid connection string without its passwords, so that it still works with a .pgpass. */
  public static String strippedFrom(String target) {
    if (!target.matches("(?s)[a-z:]+:.*")) {
      return target.replaceAll("\\w*password\\s*=\\s*(?:" + QUOTED_OR_BARE + ")\\s*", "").strip();
    }
    return target
        .replaceFirst("(://[^:/]*):(?:(?!\\?\\w+=)[^/])*@", "$1@")
        .replaceAll("(?i)(?<=[?&])\\w*password=[^&]*&?", "")
        .replaceFirst("[?&]$", "");
  }
}

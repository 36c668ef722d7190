package io.pgchute.core.result;

import java.util.Locale;

/** Makes users' text safe to show: it cannot forge a log line or steer a terminal. */
public final class Text {
  private static final int MAX_QUOTED = 80;

  private Text() {}

  /** The text on one line, with control characters written as escapes. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> out.append(steers(c) ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
      }
    }
    return out.toString();
  }

  /** A value for a message: printable, shortened when long, in double quotes. */
  public static String quoted(String value) {
    return '"' + printable(shortened(value, MAX_QUOTED)) + '"';
  }

  /** The text as one word of a shell's command line. */
  public static String shellWord(String text) {
    return text.matches("[\\w@%+=:,./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** At most {@code limit} code points of the text, and an ellipsis when some were cut. */
  public static String shortened(String text, int limit) {
    if (text.codePointCount(0, text.length()) <= limit) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, limit)) + "...";
  }

  private static boolean steers(char c) {
    boolean separatorOrBidi = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return Character.isISOControl(c) || separatorOrBidi;
  }
}

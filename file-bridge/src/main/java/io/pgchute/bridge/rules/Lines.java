package io.pgchute.bridge.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.result.Text;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the syntax of Java's properties files, less what would harm load options: a backslash that
 * starts no escape stays, so {@code \N} and {@code escape=\} mean what they say, no line continues
 * on the next, and every line is kept.
 */
final class Lines {
  private static final Pattern COMMENT_OR_BLANK = Pattern.compile("(?s)[ \t\f]*+([#!].*)?");
  private static final Pattern ENTRY =
      Pattern.compile("(?s)[ \t\f]*+([^=: \t\f]++)(?:[ \t\f]*+[=:]|[ \t\f]++(?=.))[ \t\f]*+(.*)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u[0-9a-fA-F]{4}|[tnrf\\\\=:#! ])");

  private Lines() {}

  static List<Line> read(byte[] bytes) {
    // Each line is decoded by itself: Properties.store writes its comments in Latin-1.
    String raw = new String(bytes, ISO_8859_1);
    if (raw.indexOf('\0') >= 0) {
      throw Line.wrong(1, "It holds zero bytes, as UTF-16 does. Save it as UTF-8.");
    }
    List<Line> lines = new ArrayList<>();
    int number = 0;
    for (String text : raw.replaceFirst("\\A\357\273\277", "").lines().toList()) {
      number++;
      if (!COMMENT_OR_BLANK.matcher(text).matches()) {
        lines.add(parse(number, decoded(number, text)));
      }
    }
    return lines;
  }

  private static String decoded(int number, String raw) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(raw.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      throw Line.wrong(number, "The line is not UTF-8. Save the file as UTF-8.");
    }
  }

  private static Line parse(int number, String text) {
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw Line.wrong(
          number,
          Text.quoted(text.strip())
              + " is not of the form key=value. A flag takes true or false, and no value continues on a second line.");
    }
    Line line = new Line(number, unescaped(entry.group(1)), entry.group(2));
    // A blank that nobody sees must not turn the usual escape character into a space.
    boolean isBackslash = line.setting().equals("escape") && line.value().strip().equals("\\");
    return new Line(number, line.key(), isBackslash ? "\\" : unescaped(line.value()));
  }

  /** Blanks at the end are dropped, unless they were written as escapes. */
  private static String unescaped(String text) {
    StringBuilder plain = new StringBuilder();
    Matcher escape = ESCAPE.matcher(text);
    int at = 0;
    while (escape.find()) {
      plain.append(text, at, escape.start()).append(meaning(escape.group(1)));
      at = escape.end();
    }
    return plain + text.substring(at).stripTrailing();
  }

  private static char meaning(String escape) {
    return switch (escape.charAt(0)) {
      case 'u' -> (char) Integer.parseInt(escape.substring(1), 16);
      case 't' -> '\t';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 'f' -> '\f';
      default -> escape.charAt(0);
    };
  }
}

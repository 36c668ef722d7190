package io.pgchute.core.format;

import io.pgchute.core.format.Dialect.Padding;
import io.pgchute.core.format.Dialect.Quoting;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The rules of CSV, one character at a time, sharing no code with the product. */
public final class ReferenceParser {
  /** A quoted field is shown in angle brackets. A malformed record has no fields. */
  public record Row(long line, List<String> fields) {
    public static Row of(CsvScanner scanner) {
      List<String> fields = new ArrayList<>();
      for (int i = 0; i < scanner.fieldCount() && scanner.defect() == null; i++) {
        int length = scanner.end(i) - scanner.start(i);
        String text =
            new String(scanner.buffer(i), scanner.start(i), length, StandardCharsets.ISO_8859_1);
        fields.add(scanner.quoted(i) ? "<" + text + ">" : text);
      }
      return new Row(scanner.line(), fields);
    }
  }

  private final String text;
  private final Dialect dialect;
  private final List<Row> rows = new ArrayList<>();
  private int at;
  private long line = 1;
  private boolean malformed;
  private boolean unclosed;

  /** The text holds one byte in each character. */
  public ReferenceParser(String text, Dialect dialect) {
    this.text = text;
    this.dialect = dialect;
    while (at < text.length()) {
      record();
    }
  }

  /** Text that is dense in whatever has a meaning, with runs that are longer than a word. */
  public static String randomText(Random random) {
    // The last few differ from a comma, a quote, LF and CR only in the high bit.
    String[] pieces = {
      ",",
      ",",
      ";",
      "\t",
      "\"",
      "\"",
      "\"\"",
      ",\"",
      "\",",
      "'",
      "\\",
      "\n",
      "\n",
      "\r",
      "\r\n",
      " ",
      "a",
      "bc",
      "-",
      "#",
      "\013",
      "0123456789abcdefg",
      "\254",
      "\242",
      "\212",
      "\215"
    };
    List<String> used = new ArrayList<>(List.of("x"));
    for (String piece : pieces) {
      if (random.nextInt(4) > 0) {
        used.add(piece);
      }
    }
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(random.nextBoolean() ? 12 : 200); i > 0; i--) {
      text.append(used.get(random.nextInt(used.size())));
    }
    return text.toString();
  }

  public static Dialect randomDialect(Random random) {
    if (random.nextInt(3) == 0) {
      return Dialect.CSV;
    }
    byte delimiter = (byte) ",;\t ".charAt(random.nextInt(4));
    byte quote = (byte) "\"\"'\0".charAt(random.nextInt(4));
    byte escape = quote == Dialect.NONE || random.nextBoolean() ? quote : (byte) '\\';
    return random.nextInt(3) == 0
        ? new Dialect(delimiter, quote, escape, Quoting.COPY, Padding.NONE)
        : new Dialect(
            delimiter, quote, escape, Quoting.STANDARD, Padding.values()[random.nextInt(3)]);
  }

  public List<Row> rows() {
    return rows;
  }

  /** Whether the last record ends inside quotes. */
  public boolean unclosed() {
    return unclosed;
  }

  private void record() {
    long first = line++;
    malformed = false;
    List<String> fields = new ArrayList<>();
    do {
      fields.add(dialect.quoting() == Quoting.COPY ? copyField() : standardField());
    } while (take(dialect.delimiter()));
    take('\r');
    take('\n');
    rows.add(new Row(first, malformed ? List.of() : fields));
  }

  private String copyField() {
    StringBuilder value = new StringBuilder();
    boolean quoted = false;
    while (!atFieldEnd()) {
      if (dialect.hasQuote() && take(dialect.quote())) {
        quoted = true;
        value.append(quotedPart());
      } else {
        value.append(text.charAt(at++));
      }
    }
    return quoted ? "<" + value + ">" : value.toString();
  }

  private String standardField() {
    if (dialect.padding() != Padding.NONE) {
      skipBlanks();
    }
    if (dialect.hasQuote() && take(dialect.quote())) {
      String value = quotedPart();
      skipBlanks();
      malformed |= !plainPart().isEmpty();
      return "<" + value + ">";
    }
    String value = plainPart();
    return dialect.padding() == Padding.BOTH ? value.replaceAll("[ \t]+\\z", "") : value;
  }

  private String plainPart() {
    int start = at;
    while (!atFieldEnd()) {
      at++;
    }
    return text.substring(start, at);
  }

  private String quotedPart() {
    StringBuilder value = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == dialect.escape() && (sees(dialect.quote()) || sees(dialect.escape()))) {
        c = text.charAt(at++);
      } else if (c == dialect.quote()) {
        return value.toString();
      } else if (c == '\n' || (c == '\r' && !sees('\n'))) {
        line++;
      }
      value.append(c);
    }
    malformed = true;
    unclosed = true;
    return "";
  }

  private void skipBlanks() {
    while (!atFieldEnd() && (sees(' ') || sees('\t'))) {
      at++;
    }
  }

  private boolean atFieldEnd() {
    return at == text.length() || sees(dialect.delimiter()) || sees('\r') || sees('\n');
  }

  private boolean sees(int c) {
    return at < text.length() && text.charAt(at) == c;
  }

  private boolean take(int c) {
    boolean there = sees(c);
    at += there ? 1 : 0;
    return there;
  }
}

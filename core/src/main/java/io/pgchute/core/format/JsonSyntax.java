package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/**
 * Walks over the JSON of one line without building anything. A method that meets a fault returns
 * {@link #FAILED}, and gives that back when it is passed in as a place.
 */
final class JsonSyntax {
  /** Arrays and objects may nest this deep, the line's own object included. */
  static final int MAX_DEPTH = 1000;

  static final int FAILED = Integer.MAX_VALUE;

  private static final long QUOTES = Words.repeat((byte) '"');
  private static final long BACKSLASHES = Words.repeat((byte) '\\');
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";
  private static final int UNICODE_ESCAPE = 6;

  private byte[] data = {};
  private int lineStart;
  private int end;
  private boolean escaped;
  private @Nullable String fault;

  void reset(byte[] line, int from, int to) {
    data = line;
    lineStart = from;
    end = to;
    fault = null;
  }

  @Nullable String fault() {
    return fault;
  }

  /** Whether the last string that was passed had an escape. */
  boolean escaped() {
    return escaped;
  }

  /** The byte there, or 0 beyond the line. */
  int peek(int at) {
    return at < end ? data[at] : 0;
  }

  int afterBlanks(int from) {
    int i = from;
    while (i < end && (data[i] == ' ' || data[i] == '\t' || data[i] == '\r')) {
      i++;
    }
    return i;
  }

  /** Passes the character, and the blanks on both sides. */
  int after(char c, int from, String expected) {
    int at = afterBlanks(from);
    return peek(at) == c ? afterBlanks(at + 1) : expected(expected, at);
  }

  /** Passes a value that lies inside {@code depth} arrays and objects. */
  int afterValue(int at, int depth) {
    return switch (peek(at)) {
      case '"' -> afterString(at);
      case '{' -> afterMembers(at, depth + 1, '}');
      case '[' -> afterMembers(at, depth + 1, ']');
      case 't' -> afterWord(at, "true");
      case 'f' -> afterWord(at, "false");
      case 'n' -> afterWord(at, "null");
      default -> afterNumber(at, depth);
    };
  }

  int afterKey(int at) {
    return peek(at) == '"' ? afterString(at) : expected("a key in double quotes", at);
  }

  /** Appends the text of a string that has been passed. */
  void unescape(int open, int after, Scratch out) {
    int close = after - 1;
    out.room(close - open);
    int i = open + 1;
    while (i < close) {
      int backslash = Words.indexOf(BACKSLASHES, data, i, close);
      out.put(data, i, backslash);
      if (backslash == close) {
        return;
      }
      int unit = codeUnit(backslash);
      if (unit < 0) {
        out.put(ESCAPED.charAt(ESCAPES.indexOf(data[backslash + 1])));
        i = backslash + 2;
      } else if (Character.isHighSurrogate((char) unit)) {
        i = backslash + 2 * UNICODE_ESCAPE;
        out.putCodePoint(Character.toCodePoint((char) unit, (char) codeUnit(i - UNICODE_ESCAPE)));
      } else {
        i = backslash + UNICODE_ESCAPE;
        out.putCodePoint(unit);
      }
    }
  }

  int expected(String what, int at) {
    if (at == FAILED) {
      return FAILED;
    }
    return fail(
        at < end
            ? "The line is not valid JSON: expected " + what + " at byte " + place(at) + "."
            : "The line ends inside its JSON object. Each object must be whole on one line.");
  }

  private int afterMembers(int open, int depth, char close) {
    if (depth > MAX_DEPTH) {
      return fail("The JSON is nested more than " + MAX_DEPTH + " levels deep.");
    }
    int at = afterBlanks(open + 1);
    if (peek(at) == close) {
      return at + 1;
    }
    while (at != FAILED) {
      if (close == '}') {
        at = after(':', afterKey(at), "a colon");
      }
      at = afterBlanks(afterValue(at, depth));
      if (peek(at) == close) {
        return at + 1;
      }
      at = after(',', at, "a comma or a closing bracket");
    }
    return FAILED;
  }

  private int afterString(int open) {
    escaped = false;
    int i = open + 1;
    while (i < end) {
      long word = Words.before(data, i, end);
      long mask = Words.matches(word, QUOTES, BACKSLASHES) | Words.controls(word);
      i += Words.first(mask);
      if (mask == 0) {
        continue;
      }
      if (data[i] == '"') {
        return i + 1;
      }
      escaped = true;
      i = data[i] == '\\' ? afterEscape(i) : expected("an escape for the control character", i);
    }
    return expected("a closing quote", i);
  }

  private int afterEscape(int at) {
    int unit = codeUnit(at);
    if (unit < 0) {
      return ESCAPES.indexOf(peek(at + 1)) >= 0 ? at + 2 : expected("a known escape", at + 1);
    }
    int next = at + UNICODE_ESCAPE;
    if (!Character.isSurrogate((char) unit)) {
      return next;
    }
    return Character.isSurrogatePair((char) unit, (char) codeUnit(next))
        ? next + UNICODE_ESCAPE
        : fail("The escape at byte " + place(at) + " is a lone surrogate, which is no character.");
  }

  /** What a backslash, a u and four digits stand for, or a negative number. */
  private int codeUnit(int at) {
    if (peek(at) != '\\' || peek(at + 1) != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = 2; i < UNICODE_ESCAPE; i++) {
      unit = unit << 4 | Character.digit(peek(at + i), 16);
    }
    return unit < 0 ? -1 : unit;
  }

  private int afterNumber(int from, int depth) {
    int at = peek(from) == '-' ? from + 1 : from;
    // These are not JSON, but Python writes them, and a float or numeric column takes them.
    if (depth == 1 && (peek(at) == 'I' || peek(from) == 'N')) {
      return afterWord(at, peek(at) == 'I' ? "Infinity" : "NaN");
    }
    at = peek(at) == '0' ? at + 1 : afterDigits(at, "a value");
    if (peek(at) == '.') {
      at = afterDigits(at + 1, "a digit");
    }
    if ((peek(at) | 0x20) == 'e') {
      at = afterDigits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1, "a digit");
    }
    return at;
  }

  private int afterDigits(int from, String what) {
    int i = from;
    while (peek(i) >= '0' && peek(i) <= '9') {
      i++;
    }
    return i > from ? i : expected(what, from);
  }

  private int afterWord(int at, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (peek(at + i) != word.charAt(i)) {
        return expected("a value", at);
      }
    }
    return at + word.length();
  }

  private int place(int at) {
    return at - lineStart + 1;
  }

  private int fail(String why) {
    fault = why;
    return FAILED;
  }
}

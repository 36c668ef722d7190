package io.pgchute.core.encode;

/**
 * json and jsonb: the text itself, once it is known that the server will parse it. The walk keeps
 * its own stack, so no nesting can overflow the thread's.
 */
final class JsonEncoder extends BaseEncoder {
  /** Deeper values are refused, well before a server with default settings runs out of stack. */
  static final int MAX_DEPTH = 5000;

  /** So much fits the smallest stack that a server can have. */
  private static final int SURE_DEPTH = 128;

  /** No text this short can reach jsonb's limit of 256 MiB for an array or object. */
  private static final int SURE_JSONB_LENGTH = 8 << 20;

  /** With an exponent of three digits at most, a number this long cannot overflow numeric. */
  private static final int SURE_NUMBER_LENGTH = 1000;

  private static final int JSONB_VERSION = 1;
  private static final int BAD = -1;

  private final boolean jsonb;
  private final boolean utf8Database;

  /** The bracket that closes each open array or object. */
  private final byte[] closers = new byte[SURE_DEPTH];

  JsonEncoder(boolean jsonb, boolean utf8Database) {
    this.jsonb = jsonb;
    this.utf8Database = utf8Database;
  }

  /** How many arrays and objects are open at most, whether or not the text is valid. */
  static int depth(byte[] in, int start, int end) {
    int deepest = 0;
    int depth = 0;
    boolean quoted = false;
    for (int p = start; p < end; p++) {
      if (in[p] == '"') {
        quoted = !quoted;
      } else if (quoted) {
        p += in[p] == '\\' ? 1 : 0;
      } else if (in[p] == '[' || in[p] == '{') {
        deepest = Math.max(deepest, ++depth);
      } else if (in[p] == ']' || in[p] == '}') {
        depth--;
      }
    }
    return deepest;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if ((jsonb && end - start > SURE_JSONB_LENGTH) || !isDocument(in, start, end)) {
      return false;
    }
    out.putInt(end - start + (jsonb ? 1 : 0));
    if (jsonb) {
      out.putByte(JSONB_VERSION);
    }
    out.putBytes(in, start, end);
    return true;
  }

  /** Each turn reads one value, or opens one, and then all that stands before the next. */
  private boolean isDocument(byte[] in, int start, int end) {
    int depth = 0;
    int p = skipSpace(in, start, end);
    while (p != BAD && p < end) {
      boolean opens = in[p] == '[' || in[p] == '{';
      if (opens && depth == SURE_DEPTH) {
        return false;
      }
      if (opens) {
        closers[depth++] = (byte) (in[p] == '[' ? ']' : '}');
      }
      p = opens ? p + 1 : scalar(in, p, end);
      if (p == BAD) {
        return false;
      }
      p = skipSpace(in, p, end);
      boolean needsComma = !opens;
      while (depth > 0 && p < end && in[p] == closers[depth - 1]) {
        depth--;
        needsComma = true;
        p = skipSpace(in, p + 1, end);
      }
      if (depth == 0 || p == end) {
        return depth == 0 && p == end;
      }
      if (needsComma && in[p++] != ',') {
        return false;
      }
      p = skipSpace(in, p, end);
      p = closers[depth - 1] == '}' ? key(in, p, end) : p;
    }
    return false;
  }

  /** Each of these returns the place after what it read, or {@link #BAD}. */
  private int key(byte[] in, int at, int end) {
    int p = at < end && in[at] == '"' ? string(in, at + 1, end) : BAD;
    p = p == BAD ? end : skipSpace(in, p, end);
    return p < end && in[p] == ':' ? skipSpace(in, p + 1, end) : BAD;
  }

  private int scalar(byte[] in, int at, int end) {
    return switch (in[at]) {
      case '"' -> string(in, at + 1, end);
      case 't' -> word("true", in, at, end);
      case 'f' -> word("false", in, at, end);
      case 'n' -> word("null", in, at, end);
      default -> number(in, at, end);
    };
  }

  private static int word(String word, byte[] in, int at, int end) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i == end || in[at + i] != word.charAt(i)) {
        return BAD;
      }
    }
    return at + word.length();
  }

  private int number(byte[] in, int at, int end) {
    int first = in[at] == '-' ? at + 1 : at;
    int p = Bytes.skipDigits(in, first, end);
    if (p == first || (in[first] == '0' && p > first + 1)) {
      return BAD;
    }
    if (p < end && in[p] == '.') {
      first = p + 1;
      p = Bytes.skipDigits(in, first, end);
    }
    if (p > first && p < end && (in[p] | 0x20) == 'e') {
      first = Bytes.skipSign(in, p + 1, end);
      p = Bytes.skipDigits(in, first, end);
      if (jsonb && p - first > 3) {
        return BAD;
      }
    }
    return p == first || (jsonb && p - at > SURE_NUMBER_LENGTH) ? BAD : p;
  }

  private int string(byte[] in, int at, int end) {
    int p = at;
    while (p != BAD && p < end) {
      byte b = in[p];
      if (b == '"') {
        return p + 1;
      } else if (b == '\\') {
        p = escape(in, p, end);
      } else if (b >= ' ') {
        p++;
      } else {
        int length = b < 0 && utf8Database ? Utf8.sequenceLength(in, p, end) : 0;
        p = length == 0 ? BAD : p + length;
      }
    }
    return BAD;
  }

  /** json keeps an escape as it is written; jsonb stores the character, so there must be one. */
  private int escape(byte[] in, int at, int end) {
    if (at + 1 < end && "\"\\/bfnrt".indexOf(in[at + 1]) >= 0) {
      return at + 2;
    }
    int code = codeUnit(in, at, end);
    if (code < 0 || (jsonb && (code == 0 || (code > 0x7f && !utf8Database)))) {
      return BAD;
    }
    if (!jsonb || !Character.isSurrogate((char) code)) {
      return at + 6;
    }
    int low = codeUnit(in, at + 6, end);
    return low >= 0 && Character.isSurrogatePair((char) code, (char) low) ? at + 12 : BAD;
  }

  /** What a backslash, a u and four digits spell, or a negative number. */
  private static int codeUnit(byte[] in, int at, int end) {
    return end - at >= 6 && in[at] == '\\' && in[at + 1] == 'u'
        ? Bytes.hexPair(in, at + 2) << 8 | Bytes.hexPair(in, at + 4)
        : BAD;
  }

  private static int skipSpace(byte[] in, int at, int end) {
    int p = at;
    while (p < end && (in[p] == ' ' || in[p] == '\n' || in[p] == '\t' || in[p] == '\r')) {
      p++;
    }
    return p;
  }
}

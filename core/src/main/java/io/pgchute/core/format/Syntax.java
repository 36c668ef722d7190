package io.pgchute.core.format;

/**
 * The one definition of a record, shared by the splitter and the scanner: where quoting opens and
 * closes, and what a line end is. Outside quotes, every line end ends a record.
 */
final class Syntax {
  private final byte delimiter;
  private final byte quote;
  private final byte escape;
  private final long quotes;
  private final long escapes;
  private final boolean opensAnywhere;
  private final boolean padded;

  private int lineEnds;
  private boolean escaped;

  Syntax(Dialect dialect) {
    delimiter = dialect.delimiter();
    quote = dialect.quote();
    escape = dialect.escape();
    quotes = Words.repeat(quote);
    escapes = Words.repeat(escape);
    opensAnywhere = dialect.quoting() == Dialect.Quoting.COPY;
    padded = dialect.padding() != Dialect.Padding.NONE;
  }

  /** The quote in each byte of a word. With quoting off a CR, at which a search stops anyway. */
  static long quotePattern(Dialect dialect) {
    return dialect.hasQuote() ? Words.repeat(dialect.quote()) : Words.CR;
  }

  static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** The index after the LF, CRLF or lone CR that starts at {@code at}. */
  static int afterLineEnd(byte[] data, int at, int end) {
    return data[at] == '\r' && at + 1 < end && data[at + 1] == '\n' ? at + 2 : at + 1;
  }

  boolean isBlank(byte b) {
    return (b == ' ' || b == '\t') && b != delimiter && b != quote;
  }

  /** Whether a quote met outside quotes opens them. A record starts at {@code floor}. */
  boolean opens(byte[] data, int floor, int at) {
    if (opensAnywhere) {
      return true;
    }
    int i = at - 1;
    while (padded && i >= floor && isBlank(data[i])) {
      i--;
    }
    return i < floor || data[i] == delimiter || isLineEnd(data[i]);
  }

  /** The index of the quote that closes the one at {@code open}, or {@code end}. */
  int closingQuote(byte[] data, int open, int end) {
    lineEnds = 0;
    escaped = false;
    int i = open + 1;
    while (i < end) {
      long word = Words.before(data, i, end);
      long mask = Words.matches(word, quotes, Words.LF, Words.CR) | Words.matches(word, escapes);
      if (mask == 0) {
        i += Long.BYTES;
        continue;
      }
      i += Words.first(mask);
      if (escapesNext(data, i, end)) {
        escaped = true;
        i += 2;
      } else if (data[i] == quote) {
        return i;
      } else if (isLineEnd(data[i])) {
        lineEnds++;
        i = afterLineEnd(data, i, end);
      } else {
        i++;
      }
    }
    return end;
  }

  /** How many line ends the last {@link #closingQuote} passed. */
  int lineEnds() {
    return lineEnds;
  }

  /** Whether the last {@link #closingQuote} passed an escape. */
  boolean escaped() {
    return escaped;
  }

  /** Inside quotes: whether this byte only says that the next one is data. */
  boolean escapesNext(byte[] data, int at, int end) {
    return data[at] == escape && at + 1 < end && (data[at + 1] == quote || data[at + 1] == escape);
  }
}

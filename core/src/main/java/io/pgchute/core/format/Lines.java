package io.pgchute.core.format;

/**
 * The one definition of a line in COPY text, fixed-width text and JSON Lines, shared by their
 * splitter and scanners. It ends with LF or CRLF, unless a backslash of COPY text escapes that.
 */
final class Lines {
  private final boolean escapes;
  private int escapedLineFeeds;

  Lines(boolean escapes) {
    this.escapes = escapes;
  }

  /** The index of the LF that ends the line which starts at {@code from}, or {@code limit}. */
  int lineFeed(byte[] data, int from, int limit) {
    escapedLineFeeds = 0;
    int at = Words.indexOf(Words.LF, data, from, limit);
    while (at < limit && isEscaped(data, from, at)) {
      escapedLineFeeds++;
      at = Words.indexOf(Words.LF, data, at + 1, limit);
    }
    return at;
  }

  /** The physical lines of the last {@link #lineFeed}'s line. */
  int physicalLines() {
    return escapedLineFeeds + 1;
  }

  /** Where the text before a line's LF ends. */
  int textEnd(byte[] data, int from, int lineFeed) {
    int last = lineFeed - 1;
    return last >= from && data[last] == '\r' && !isEscaped(data, from, last) ? last : lineFeed;
  }

  private boolean isEscaped(byte[] data, int from, int at) {
    int i = at;
    while (escapes && i > from && data[i - 1] == '\\') {
      i--;
    }
    return (at - i) % 2 == 1;
  }
}

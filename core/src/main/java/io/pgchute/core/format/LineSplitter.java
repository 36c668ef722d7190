package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/** Splits a format whose records are lines. */
public final class LineSplitter extends PlainSplitter {
  private final boolean copyText;
  private final Lines syntax;

  /** In COPY text a backslash escapes a line end, and a line of {@code \.} ends the data. */
  public LineSplitter(boolean copyText) {
    this.copyText = copyText;
    this.syntax = new Lines(copyText);
  }

  @Override
  public void takeAll(byte[] data, int from, int to, int limit) {
    int end = from;
    int records = 0;
    int lines = 0;
    for (int lineFeed = syntax.lineFeed(data, end, to);
        lineFeed < to && endMarker(data, end, to) == 0;
        lineFeed = syntax.lineFeed(data, end, to)) {
      end = lineFeed + 1;
      records++;
      lines += syntax.physicalLines();
    }
    took(end, records, lines);
  }

  @Override
  public int takeOne(byte[] data, int from, int limit) {
    int lineFeed = syntax.lineFeed(data, from, limit);
    if (lineFeed == limit) {
      took(from, 0, 0);
      return limit;
    }
    took(lineFeed + 1, 1, syntax.physicalLines());
    return syntax.textEnd(data, from, lineFeed);
  }

  @Override
  public int endMarker(byte[] data, int from, int limit) {
    if (!copyText || limit - from < 2 || data[from] != '\\' || data[from + 1] != '.') {
      return 0;
    }
    int at = from + 2 < limit && data[from + 2] == '\r' ? from + 3 : from + 2;
    return at == limit || data[at] == '\n' ? 2 : 0;
  }

  @Override
  public @Nullable String afterEnd(byte b) {
    return Syntax.isLineEnd(b) || b == ' '
        ? null
        : "This line is the end marker \\., so the text after it would be lost. Remove the marker if that is data, or else what follows.";
  }
}

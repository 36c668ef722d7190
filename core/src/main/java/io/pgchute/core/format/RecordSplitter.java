package io.pgchute.core.format;

/** Finds where CSV records end without looking at their fields. */
public final class RecordSplitter implements Splitter {
  private final Syntax syntax;
  private final long quotes;

  private int end;
  private int records;
  private int lines;
  private boolean inQuotes;

  public RecordSplitter(Dialect dialect) {
    syntax = new Syntax(dialect);
    quotes = Syntax.quotePattern(dialect);
  }

  @Override
  public void takeAll(byte[] data, int from, int to, int limit) {
    int stop = to > from && to < limit && data[to - 1] == '\r' && data[to] == '\n' ? to - 1 : to;
    records = 0;
    int quotedLines = 0;
    int quotedLinesTaken = 0;
    int lastStretch = from;
    int i = from;
    while (i < stop) {
      int before = records;
      i = countPlainLines(data, i, stop);
      boolean atQuote = i < stop && data[i] != '\r';
      if (i < stop && !atQuote) {
        i = Syntax.afterLineEnd(data, i, stop);
        records++;
      }
      if (records > before) {
        lastStretch = i;
        quotedLinesTaken = quotedLines;
      }
      if (atQuote) {
        if (syntax.opens(data, from, i)) {
          i = syntax.closingQuote(data, i, stop);
          quotedLines += syntax.lineEnds();
        }
        i++;
      }
    }
    end = lastStretch;
    while (end > from && !Syntax.isLineEnd(data[end - 1])) {
      end--;
    }
    lines = records + quotedLinesTaken;
  }

  /**
   * The bulk path: up to the next quote or CR, whose index it returns, each LF is a record, and
   * they are only counted.
   */
  private int countPlainLines(byte[] data, int from, int stop) {
    int count = 0;
    int i = from;
    for (; i <= stop - Long.BYTES; i += Long.BYTES) {
      long word = Words.at(data, i);
      if (Words.matches(word, quotes, Words.CR) != 0) {
        break;
      }
      count += Long.bitCount(Words.matches(word, Words.LF));
    }
    long last = Words.before(data, i, stop);
    long special = Words.matches(last, quotes, Words.CR);
    records += count + Long.bitCount(Words.matches(last, Words.LF) & (special - 1) & ~special);
    return special == 0 ? stop : i + Words.first(special);
  }

  @Override
  public int takeOne(byte[] data, int from, int limit) {
    end = from;
    records = 0;
    lines = 0;
    inQuotes = false;
    int quotedLines = 0;
    int i = Words.lineEndOr(quotes, data, from, limit);
    while (i < limit && !Syntax.isLineEnd(data[i])) {
      if (syntax.opens(data, from, i)) {
        i = syntax.closingQuote(data, i, limit);
        quotedLines += syntax.lineEnds();
        inQuotes = i == limit;
      }
      i = Words.lineEndOr(quotes, data, i + 1, limit);
    }
    if (i < limit) {
      end = Syntax.afterLineEnd(data, i, limit);
      records = 1;
      lines = quotedLines + 1;
    }
    return i;
  }

  @Override
  public int end() {
    return end;
  }

  @Override
  public int records() {
    return records;
  }

  @Override
  public int lines() {
    return lines;
  }

  @Override
  public boolean inQuotes() {
    return inQuotes;
  }
}

package io.pgchute.core.format;

/** Cuts lines into fields by their widths in characters, and drops the spaces around each. */
public final class FixedTextScanner extends SpanScanner {
  private final Lines syntax = new Lines(false);
  private final FixedField[] fields;
  private final int width;
  private final boolean keepBlankLines;

  public FixedTextScanner(FixedLayout layout, boolean keepBlankLines) {
    super(layout.fields().size());
    this.fields = layout.fields().toArray(FixedField[]::new);
    this.width = layout.length();
    this.keepBlankLines = keepBlankLines;
  }

  @Override
  int scan(byte[] data, int from, int limit) {
    int lineFeed = syntax.lineFeed(data, from, limit);
    int end = Words.trimmedEnd(data, from, syntax.textEnd(data, from, lineFeed));
    if (end == from && !keepBlankLines) {
      setCount(0);
      return lineFeed + 1;
    }
    boolean ascii = Words.isAscii(data, from, end);
    int at = from;
    int column = 0;
    for (int i = 0; i < fields.length; i++) {
      FixedField field = fields[i];
      int start = advance(data, at, end, field.offset() - column, ascii, -1);
      at = advance(data, start, end, field.length(), ascii, i);
      column = field.end();
      int stop = Words.trimmedEnd(data, start, at);
      while (start < stop && data[start] == ' ') {
        start++;
      }
      setBare(i, start, stop);
    }
    if (advance(data, at, end, width - column, ascii, -1) < end) {
      blame(
          -1,
          ("The line is longer than the layout's " + width + " characters.")
              + " Check the widths in --layout, where a last entry such as -:20 drops the rest. If records have no line ends, add --stride.");
    }
    return lineFeed + 1;
  }

  /** The index after that many characters. Bytes that form none would shift all later fields. */
  private int advance(byte[] data, int from, int end, int characters, boolean ascii, int field) {
    if (ascii) {
      return from + Math.min(characters, end - from);
    }
    int at = from;
    for (int left = characters; left > 0 && at < end; left--) {
      int start = at++;
      while (at < end && (data[at] & 0xc0) == 0x80) {
        at++;
      }
      int leadingOnes = Integer.numberOfLeadingZeros(~(data[start] << 24));
      if (leadingOnes == 1 || at - start != Math.max(1, leadingOnes)) {
        blame(
            field,
            "The line is not valid UTF-8. Name the file's encoding, such as --encoding"
                + " windows-1252.");
      }
    }
    return at;
  }
}

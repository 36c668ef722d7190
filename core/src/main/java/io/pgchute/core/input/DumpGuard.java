package io.pgchute.core.input;

import io.pgchute.core.format.CopyTextScanner;
import java.nio.charset.StandardCharsets;

/**
 * Watches what was taken for CSV for the marks of COPY text, which may first show far into a dump.
 * Read as CSV, they would be stored as they stand.
 */
final class DumpGuard {
  /** What COPY TO writes after a backslash, besides N. */
  private static final String ESCAPES = "\\bfnrtv";

  private final byte delimiter;
  private final boolean nulls;
  private boolean escapes;
  private boolean foundNull;

  /** It can watch for a field that is {@code \N}, and for the other escapes. */
  DumpGuard(byte delimiter, boolean nulls, boolean escapes) {
    this.delimiter = delimiter;
    this.nulls = nulls;
    this.escapes = escapes;
  }

  /** Whether the text has a backslash that COPY would not have written, as a Windows path may. */
  static boolean hasOtherBackslash(String text) {
    for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', at + 2)) {
      if (at + 1 == text.length() || (ESCAPES + "N").indexOf(text.charAt(at + 1)) < 0) {
        return true;
      }
      if (text.charAt(at + 1) == 'N'
          && at + 2 < text.length()
          && Character.isLetterOrDigit(text.charAt(at + 2))) {
        return true;
      }
    }
    return false;
  }

  /** The index of the first mark in these whole records, or -1. They must come in file order. */
  int suspect(byte[] data, int from, int to) {
    int at = nulls || escapes ? CopyTextScanner.nextBackslash(data, from, to) : to;
    for (; at < to; at = CopyTextScanner.nextBackslash(data, at + 2, to)) {
      foundNull =
          at + 1 < to
              && data[at + 1] == 'N'
              && (at == from || endsField(data[at - 1]))
              && (at + 2 == to || endsField(data[at + 2]));
      if (!foundNull && escapes) {
        escapes = !hasOtherBackslash(restOfLine(data, at, to));
      }
      if (foundNull ? nulls : escapes) {
        return at;
      }
    }
    return -1;
  }

  /** Of the last suspect. */
  InputFault fault() {
    return InputFault.ofRecord(
        foundNull
            ? "A field is \\N, which is NULL in COPY text. Add --format text if the file is that,"
                + " --null '\\N' if it is CSV with that NULL, or --format csv to load it as text."
            : "A backslash here could be an escape of COPY text. Add --format text if it is one, or"
                + " --format csv to load backslashes as they are.");
  }

  private boolean endsField(byte b) {
    return b == delimiter || b == '\n' || b == '\r';
  }

  private static String restOfLine(byte[] data, int from, int to) {
    int end = from;
    while (end < to && data[end] != '\n' && data[end] != '\r') {
      end++;
    }
    return new String(data, from, end - from, StandardCharsets.ISO_8859_1);
  }
}

package io.pgchute.core.input;

import java.io.IOException;
import java.io.InputStream;

/**
 * A text whose lines all end with a lone CR, with an LF in place of each. In any other text a lone
 * CR ends no line, since a stray one would make two rows of one.
 */
final class ReturnsAsLineFeeds extends BulkStream {
  private final InputStream in;
  private final boolean escapes;
  private boolean escaped;

  private ReturnsAsLineFeeds(InputStream in, boolean escapes) {
    this.in = in;
    this.escapes = escapes;
  }

  /** With {@code escapes}, what follows a backslash is data, as in COPY text. */
  static ReadBuffer ifNeeded(ReadBuffer text, boolean escapes) {
    String start = text.peek(ReadBuffer.BLOCK);
    String bare = escapes ? start.replaceAll("(?s)\\\\.", "") : start;
    // The LF of a CRLF may lie just beyond the sample.
    int at = bare.indexOf('\r');
    boolean lone = at >= 0 && (at < bare.length() - 1 || start.length() < ReadBuffer.BLOCK);
    return lone && bare.indexOf('\n') < 0
        ? new ReadBuffer(new ReturnsAsLineFeeds(text.rest(), escapes))
        : text;
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    int read = in.read(into, offset, length);
    for (int i = offset; i < offset + read; i++) {
      if (!escaped && into[i] == '\n') {
        InputFault fault =
            InputFault.ofRecord("The line holds an LF, but those before it end with a lone CR.");
        if (i == offset) {
          throw fault;
        }
        failNext(fault);
        return i - offset;
      }
      if (!escaped && into[i] == '\r') {
        into[i] = '\n';
      }
      escaped = escapes && !escaped && into[i] == '\\';
    }
    return read;
  }
}

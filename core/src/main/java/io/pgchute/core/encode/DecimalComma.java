package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.result.Text;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Numbers such as {@code 1,5} and {@code 1.234,56}. A point is never a decimal point, and is
 * dropped only between groups of three digits.
 */
final class DecimalComma extends Notation implements Notation.Rewriter {
  /** A point, three kinds of space and two of apostrophe. */
  private static final byte[][] SEPARATORS =
      Stream.of(".", " ", "\u00a0", "\u202f", "'", "’")
          .map(separator -> separator.getBytes(UTF_8))
          .toArray(byte[][]::new);

  private final boolean wholeNumbers;

  DecimalComma(boolean wholeNumbers) {
    this.wholeNumbers = wholeNumbers;
  }

  @Override
  Rewriter newRewriter() {
    return this;
  }

  @Override
  public boolean rewrite(byte[] in, int start, int end, RowBuffer out) {
    int first = Bytes.skipSign(in, Bytes.skipSpaces(in, start, end), end);
    int p = Bytes.skipDigits(in, first, end);
    out.putBytes(in, start, p);
    int groups = 0;

    if (p > first && p - first <= 3 && in[first] != '0') {
      for (int i = 0; i < SEPARATORS.length && groups == 0; i++) {
        for (; isGroup(SEPARATORS[i], in, p, end); groups++) {
          p += SEPARATORS[i].length + 3;
          out.putBytes(in, p - 3, p);
        }
      }
    }
    if (!wholeNumbers && p < end && in[p] == ',') {
      out.putByte('.');
      p++;
    }
    // The rest is the server's to judge: decimals, an exponent, a word such as NaN.
    out.putBytes(in, p, end);
    return Bytes.indexOf(in, p, end, '.') == end && Bytes.indexOf(in, p, end, ',') == end;
  }

  private static boolean isGroup(byte[] separator, byte[] in, int at, int end) {
    int digits = at + separator.length;
    return digits + 3 <= end
        && Arrays.equals(separator, 0, separator.length, in, at, digits)
        && Bytes.skipDigits(in, digits, end) == digits + 3;
  }

  @Override
  String refusal(String text) {
    if (wholeNumbers) {
      return Text.quoted(text)
          + " is not a whole number such as 1234 or 1.234, as --decimal-comma reads them.";
    }
    return Text.quoted(text) + " is not a number such as 1,5 or 1.234,56, as --decimal-comma asks.";
  }
}

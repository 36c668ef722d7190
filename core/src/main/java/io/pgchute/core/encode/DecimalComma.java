package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.result.Text;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Numbers such as {@code 1,5} and {@code 1.234,56}. A point is never a decimal point, and is
 * dropped only between groups of three digits. Invariant 5, it never guesses: {@code 1.234} is a
 * good number in both notations, so only a column that holds no fractions takes it.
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
    boolean pointed = p < end && in[p] == '.';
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
    } else if (!wholeNumbers && pointed && groups == 1) {
      return false;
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
    String number = text.strip();
    if (wholeNumbers) {
      return Text.quoted(text)
          + " is not a whole number such as 1234 or 1.234, as --decimal-comma reads them.";
    }
    if (number.matches("[+-]?[1-9]\\d{0,2}\\.\\d{3}")) {
      return Text.quoted(text)
          + " could be "
          + number.replace(".", "")
          + " or "
          + number.replace('.', ',')
          + ". Under --decimal-comma, write one of those.";
    }
    return Text.quoted(text) + " is not a number such as 1,5 or 1.234,56, as --decimal-comma asks.";
  }
}

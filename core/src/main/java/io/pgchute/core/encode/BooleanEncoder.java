package io.pgchute.core.encode;

/** boolean: the whole words and their first letters, in any case, and 1 and 0. */
final class BooleanEncoder extends BaseEncoder {
  private static final String[] TRUE = {"t", "true", "1", "y", "yes", "on"};
  private static final String[] FALSE = {"f", "false", "0", "n", "no", "off"};
  private static final int MAX_LENGTH = 5;

  private final long[] trueWords = packed(TRUE);
  private final long[] falseWords = packed(FALSE);

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (end - start > MAX_LENGTH) {
      return false;
    }
    long word = 1;
    for (int p = start; p < end; p++) {
      word = append(word, in[p] & 0xff);
    }
    for (int i = 0; i < trueWords.length; i++) {
      if (word == trueWords[i] || word == falseWords[i]) {
        out.putInt(1);
        out.putByte(word == trueWords[i] ? 1 : 0);
        return true;
      }
    }
    return false;
  }

  /** Each word as one number. The leading 1 keeps a NUL before a word from going unseen. */
  private static long[] packed(String[] words) {
    long[] packed = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      packed[i] = words[i].chars().asLongStream().reduce(1, BooleanEncoder::append);
    }
    return packed;
  }

  private static long append(long word, long letter) {
    return word << 8 | (letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter);
  }
}

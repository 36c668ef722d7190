package io.pgchute.core.encode;

/** text, varchar and char: the bytes themselves, once they are known to be text that fits. */
final class TextEncoder extends BaseEncoder {
  private final int maxCharacters;
  private final boolean padded;
  private final boolean utf8Database;

  /**
   * For a column with this typmod.
   *
   * @param blankPadded whether the type is char, which the server fills up with spaces
   * @param utf8Database if not, only the server knows which characters it has and how they count
   */
  TextEncoder(int typmod, boolean blankPadded, boolean utf8Database) {
    this.maxCharacters = typmod < 0 ? Integer.MAX_VALUE : typmod - 4;
    this.padded = blankPadded && typmod >= 0;
    this.utf8Database = utf8Database;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    // The server pads far faster than it checks and counts the spaces that it is sent.
    int stop = padded && end > start && in[end - 1] == ' ' ? trimmed(in, start, end) : end;
    int length = stop - start;
    if (length <= maxCharacters && copyAscii(in, start, length, out)) {
      return true;
    }
    int characters = Utf8.codePoints(in, start, stop);
    if (characters < 0 || characters > maxCharacters || (characters != length && !utf8Database)) {
      return false;
    }
    out.putField(in, start, stop);
    return true;
  }

  private static int trimmed(byte[] in, int start, int end) {
    int stop = end;
    while (stop > start && in[stop - 1] == ' ') {
      stop--;
    }
    return stop;
  }

  /** Checks and copies in one pass of whole words; what the last takes too many is not kept. */
  private static boolean copyAscii(byte[] in, int start, int length, RowBuffer out) {
    byte[] to = out.room(4 + length + 8);
    int at = out.size() + 4;
    long marks = 0;
    int done = 0;
    long word = Bytes.word(in, start);
    Bytes.setWord(to, at, word);
    while (length - done >= 8) {
      marks |= Utf8.marks(word);
      done += 8;
      word = Bytes.word(in, start + done);
      Bytes.setWord(to, at + done, word);
    }
    marks |= Utf8.marks(word) & ~(-1L << (8 * (length - done)));
    if ((marks & Utf8.HIGH_BITS) != 0) {
      return false;
    }
    out.closeField(length);
    return true;
  }
}

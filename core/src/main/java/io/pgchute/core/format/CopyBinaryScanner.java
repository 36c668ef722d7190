package io.pgchute.core.format;

/** Finds the fields of COPY binary rows, which the splitter has found to be whole. */
public final class CopyBinaryScanner extends SpanScanner {
  /** In place of a length, for a type whose values differ in length. */
  public static final int ANY_LENGTH = -1;

  private final int[] lengths;

  /** For rows whose fields must have these lengths, unless they are NULL. */
  public CopyBinaryScanner(int[] lengths) {
    super(lengths.length);
    this.lengths = lengths.clone();
  }

  @Override
  int scan(byte[] data, int from, int limit) {
    int fields = CopyBinary.shortAt(data, from);
    if (fields != lengths.length) {
      blame(-1, "The row's field count is " + fields + " instead of " + lengths.length + ".");
      for (int i = fields; i < lengths.length; i++) {
        setValue(i, 0, 0);
      }
    }
    int at = from + Short.BYTES;
    for (int i = 0; i < fields; i++) {
      int length = CopyBinary.intAt(data, at);
      int start = at + Integer.BYTES;
      at = start + Math.max(length, 0);
      if (i >= lengths.length) {
        continue;
      }
      if (length == CopyBinary.NOTHING) {
        setNull(i);
      } else {
        setValue(i, start, at);
        if (lengths[i] != length && lengths[i] != ANY_LENGTH) {
          blame(i, wrongLength(length, lengths[i]));
        }
      }
    }
    return at;
  }

  private static String wrongLength(int found, int expected) {
    return ("The field has " + found + " bytes, but the column's type has " + expected + ".")
        + " A binary file must have the table's types, in its order or that of --columns.";
  }
}

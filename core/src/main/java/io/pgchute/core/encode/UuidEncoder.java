package io.pgchute.core.encode;

/** uuid: 32 hexadecimal digits, bare or with the usual four hyphens. */
final class UuidEncoder extends BaseEncoder {
  private static final int LENGTH = 16;

  /** A bit for each byte of the value that has a hyphen before it. */
  private static final int HYPHENS = 1 << 4 | 1 << 6 | 1 << 8 | 1 << 10;

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (end - start != 32 && end - start != 36) {
      return false;
    }
    int hyphens = end - start == 36 ? HYPHENS : 0;
    byte[] to = out.room(4 + LENGTH);
    int at = out.size() + 4;
    int p = start;
    for (int i = 0; i < LENGTH; i++, p += 2) {
      if ((hyphens >> i & 1) != 0 && in[p++] != '-') {
        return false;
      }
      int value = Bytes.hexPair(in, p);
      if (value < 0) {
        return false;
      }
      to[at + i] = (byte) value;
    }
    out.closeField(LENGTH);
    return true;
  }
}

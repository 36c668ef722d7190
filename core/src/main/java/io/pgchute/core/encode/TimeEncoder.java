package io.pgchute.core.encode;

/** time: the server rounds it to the column's precision, and an offset has no effect. */
final class TimeEncoder extends BaseEncoder {
  private final TimeParser time = new TimeParser();

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (!time.parse(in, start, end)) {
      return false;
    }
    out.putLongField(time.seconds() * TimeParser.MICROS_PER_SECOND + time.micros());
    return true;
  }
}

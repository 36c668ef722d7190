package io.pgchute.core.encode;

import java.nio.ByteBuffer;
import org.postgresql.core.Oid;

/**
 * timetz: a time and an offset. A time with none takes the zone's offset of today, which is certain
 * only in UTC.
 */
final class ZonedTimeEncoder extends BaseEncoder {

  private final TimeParser time = new TimeParser();
  private final int defaultOffset;

  ZonedTimeEncoder(ValueRules rules) {
    defaultOffset = rules.isUtc() ? 0 : TimeParser.NO_OFFSET;
  }

  /**
   * Whether a value from the server is a timetz, or an array with one, that binary COPY would
   * refuse. Text such as {@code 9:00 A25} names a POSIX zone, whose offset is not checked.
   */
  static boolean holdsFarOffset(ColumnType type, ByteBuffer value) {
    if (!(type.structure() instanceof Structure.Elements of)) {
      return type.oid() == Oid.TIMETZ && Math.abs(value.getInt(Long.BYTES)) >= 16 * 3600;
    }
    int at = 12 + 8 * value.getInt(0);
    while (at < value.limit()) {
      int length = value.getInt(at);
      if (length >= 0 && holdsFarOffset(of.type(), value.slice(at + 4, length))) {
        return true;
      }
      at += 4 + Math.max(0, length);
    }
    return false;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (!time.parse(in, start, end)) {
      return false;
    }
    int offset = time.offset() == TimeParser.NO_OFFSET ? defaultOffset : time.offset();
    if (offset == TimeParser.NO_OFFSET) {
      return false;
    }
    out.putInt(12);
    out.putLong(time.seconds() * TimeParser.MICROS_PER_SECOND + time.micros());
    // The server counts westwards.
    out.putInt(-offset);
    return true;
  }
}

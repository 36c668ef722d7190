package io.pgchute.core.encode;

import org.jspecify.annotations.Nullable;

/** timestamp and timestamptz. The server rounds the value to the column's precision. */
final class TimestampEncoder extends BaseEncoder {
  private final DateParser date;
  private final TimeParser time = new TimeParser();
  private final @Nullable ZoneOffsets zone;

  /** Neighbouring rows mostly have the same offset. */
  private int period;

  /** With no zone it encodes timestamp, on which an offset has no effect. */
  TimestampEncoder(ValueRules rules, @Nullable ZoneOffsets zone) {
    this.date = new DateParser(rules);
    this.zone = zone;
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    int days = date.parse(in, start, end);
    if (days == DateParser.NONE || !time.parseAfterDate(in, date.position(), end)) {
      return false;
    }
    long seconds = days * ZoneOffsets.DAY + time.seconds();
    if (zone != null) {
      int offset = time.offset();
      if (offset == TimeParser.NO_OFFSET) {
        period = zone.periodOf(seconds, period);
        offset = zone.offsetIn(period);
      }
      if (offset == ZoneOffsets.UNKNOWN) {
        return false;
      }
      seconds -= offset;
    }
    out.putLongField(seconds * TimeParser.MICROS_PER_SECOND + time.micros());
    return true;
  }
}

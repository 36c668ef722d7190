package io.pgchute.core.encode;

/** date: three numbers. A time after them is checked and dropped, as the server drops it. */
final class DateEncoder extends BaseEncoder {
  private final DateParser date;
  private final TimeParser time = new TimeParser();

  DateEncoder(ValueRules rules) {
    date = new DateParser(rules);
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    int days =
        end - start == DateParser.ISO_LENGTH ? DateParser.parseIso(in, start) : DateParser.NONE;
    if (days == DateParser.NONE) {
      days = date.parse(in, start, end);
      if (days == DateParser.NONE || !time.parseAfterDate(in, date.position(), end)) {
        return false;
      }
    }
    out.putIntField(days);
    return true;
  }
}

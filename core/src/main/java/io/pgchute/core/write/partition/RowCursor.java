package io.pgchute.core.write.partition;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Steps through binary COPY rows, and shows each one's key columns. */
final class RowCursor {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final int[] fieldOfKey;
  private final int[] starts;
  private final int[] lengths;
  private final byte[] bytes;
  private int position;

  RowCursor(ByteBuffer rows, int fields, int[] fieldOfKey) {
    this.fieldOfKey = fieldOfKey;
    this.starts = new int[fields];
    this.lengths = new int[fields];
    this.bytes = rows.array();
    this.position = rows.arrayOffset() + rows.position();
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where in the array the next row starts. */
  int position() {
    return position;
  }

  void next() {
    int at = position + Short.BYTES;
    for (int field = 0; field < starts.length; field++) {
      int length = (int) INT.get(bytes, at);
      starts[field] = at + Integer.BYTES;
      lengths[field] = length;
      at += Integer.BYTES + Math.max(0, length);
    }
    position = at;
  }

  boolean isNull(KeyColumn column) {
    return lengths[fieldOfKey[column.number()]] < 0;
  }

  boolean append(KeyColumn column, SortKey out) {
    int field = fieldOfKey[column.number()];
    return column.type().append(bytes, starts[field], lengths[field], out);
  }
}

package io.pgchute.core.batch;

import io.pgchute.core.encode.RowBuffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * The rows of a staged plan's batch. Each ends with two more fields, its place and its record, so
 * that whatever the server refuses can be reported and set aside on either route.
 */
public final class StagedRows {
  private static final int LINE_BITS = 40;
  private static final byte[] HEX = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

  private final ByteBuffer data;
  private final boolean binary;
  private final int[] starts;

  /** Finds where each row starts, which takes a copy of the batch. */
  public StagedRows(Batch batch, boolean binary) {
    this.data = BatchCut.joined(batch);
    this.binary = binary;
    this.starts = new int[batch.rows() + 1];
    for (int row = 1; row < starts.length; row++) {
      BatchCut.passRow(data, binary);
      starts[row] = data.position();
    }
  }

  /** One number that puts the rows of a load in file order. */
  public static long place(int stream, long line) {
    return (long) stream << LINE_BITS | line;
  }

  public static int streamOf(long place) {
    return (int) (place >>> LINE_BITS);
  }

  public static long lineOf(long place) {
    return place & ((1L << LINE_BITS) - 1);
  }

  /** The rows from {@code first} up to {@code end}. */
  public ByteBuffer slice(int first, int end) {
    return data.duplicate().limit(starts[end]).position(starts[first]);
  }

  /** The record that a row was made from. */
  public byte[] record(int row) {
    ByteBuffer fields = slice(row, row + 1);
    if (binary) {
      for (int left = fields.getShort(); left > 1; left--) {
        int length = Math.max(0, fields.getInt());
        fields.position(fields.position() + length);
      }
      byte[] record = new byte[fields.getInt()];
      fields.get(record);
      return record;
    }
    String text = StandardCharsets.ISO_8859_1.decode(fields).toString();
    return HexFormat.of().parseHex(text, text.lastIndexOf('x') + 1, text.length() - 1);
  }

  /** Adds the two fields to the binary row that starts at {@code start} and ends the buffer. */
  static void endBinary(RowBuffer out, int start, long place, byte[] in, int from, int to) {
    byte[] row = out.array();
    int fields = ((row[start] & 0xff) << 8 | (row[start + 1] & 0xff)) + 2;
    row[start] = (byte) (fields >> 8);
    row[start + 1] = (byte) fields;
    out.putInt(Long.BYTES);
    out.putLong(place);
    out.putField(in, from, to);
  }

  /** The same for a text row. Its place has leading zeros, to spare counting the digits. */
  static void endText(RowBuffer out, long place, byte[] in, int from, int to) {
    out.truncate(out.size() - 1);
    out.putByte('\t');
    for (long unit = 1_000_000_000_000_000_000L; unit > 0; unit /= 10) {
      out.putByte(HEX[(int) (place / unit % 10)]);
    }
    out.putInt('\t' << 24 | '\\' << 16 | '\\' << 8 | 'x');
    for (int i = from; i < to; i++) {
      out.putShort(HEX[(in[i] >> 4) & 0xf] << 8 | HEX[in[i] & 0xf]);
    }
    out.putByte('\n');
  }
}

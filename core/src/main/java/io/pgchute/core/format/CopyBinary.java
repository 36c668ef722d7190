package io.pgchute.core.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The frame of a file in COPY's binary format, and its big-endian numbers. */
public final class CopyBinary {
  /** A file's first bytes, one in each character. */
  public static final String SIGNATURE = "PGCOPY\n\377\r\n\0";

  /** The signature, the flags and the length of the extension. */
  public static final int HEADER_SIZE = 19;

  /** In place of a row's field count it is the trailer, and of a field's length, NULL. */
  static final int NOTHING = -1;

  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private CopyBinary() {}

  /** A header with no flags and no extension. */
  public static byte[] header() {
    return Arrays.copyOf(SIGNATURE.getBytes(StandardCharsets.ISO_8859_1), HEADER_SIZE);
  }

  public static byte[] trailer() {
    return new byte[] {NOTHING, NOTHING};
  }

  public static int shortAt(byte[] data, int index) {
    return (short) SHORTS.get(data, index);
  }

  public static int intAt(byte[] data, int index) {
    return (int) INTS.get(data, index);
  }
}

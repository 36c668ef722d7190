package io.pgchute.core.encode;

import java.util.Arrays;

/**
 * A {@link FieldEncoder} as a class, for the row loops. Their one call reaches many encoders, and
 * through an interface the JVM would search for the method at every field.
 */
public abstract class BaseEncoder implements FieldEncoder {
  BaseEncoder() {}

  @Override
  public abstract boolean encode(byte[] in, int start, int end, RowBuffer out);

  /** The same encoders, each wrapped unless it is of this class already. */
  public static BaseEncoder[] of(FieldEncoder[] encoders) {
    return Arrays.stream(encoders).map(BaseEncoder::of).toArray(BaseEncoder[]::new);
  }

  public static BaseEncoder of(FieldEncoder encoder) {
    if (encoder instanceof BaseEncoder base) {
      return base;
    }
    return new BaseEncoder() {
      @Override
      public boolean encode(byte[] in, int start, int end, RowBuffer out) {
        return encoder.encode(in, start, end, out);
      }
    };
  }
}

package io.pgchute.core.encode;

/**
 * Encodes the fields of one column. An instance belongs to one thread.
 *
 * <p>Invariant 5, same values as COPY: an encoder takes only the spellings that it is sure of.
 */
@FunctionalInterface
public interface FieldEncoder {
  /**
   * Appends the field's length and binary value. It neither throws nor allocates.
   *
   * @return false, with {@code out} as it was, when the spelling is unusual or COPY would refuse it
   */
  boolean encode(byte[] in, int start, int end, RowBuffer out);
}

package io.pgchute.core.format;

import org.jspecify.annotations.Nullable;

/**
 * Finds where records end. Each call starts at the start of a record and keeps no state from the
 * last, so how the bytes arrived cannot matter.
 */
public interface Splitter {
  /** No {@link #endMarker} is longer. */
  int LONGEST_END_MARKER = 4;

  /**
   * Takes every record that lies wholly before {@code to}, up to an end marker or damage.
   *
   * @param limit the end of the bytes at hand; it must exceed {@code to} unless no more will come
   */
  void takeAll(byte[] data, int from, int to, int limit);

  /**
   * Takes the first record only.
   *
   * @return where it ends, less its line end, or {@code limit} when it is not whole and not taken
   */
  int takeOne(byte[] data, int from, int limit);

  /** The index after the last record taken. */
  int end();

  int records();

  /** The physical lines of the records taken. In a binary format each record counts as one. */
  int lines();

  /** Whether {@link #takeOne} ran out of bytes inside quotes. */
  default boolean inQuotes() {
    return false;
  }

  /** The length of the mark at {@code from} that ends the data, or 0 if none is there. */
  default int endMarker(byte[] data, int from, int limit) {
    return 0;
  }

  /** Why this byte must not follow an {@link #endMarker}, if that is so. */
  default @Nullable String afterEnd(byte b) {
    return null;
  }

  /** Why what {@link #takeOne} met can be no record, however it goes on. */
  default @Nullable String damage() {
    return null;
  }

  /** Why the input must not end this many bytes after its last whole record, if that is so. */
  default @Nullable String cutShort(int left) {
    return null;
  }
}

package io.pgchute.core.reject;

import io.pgchute.core.input.StreamHead;

/**
 * The file that the following rejects come from, with what a copy of it needs.
 *
 * @param header its header's bytes in the chunk, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
public record RejectOrigin(int stream, StreamHead head, byte[] header) implements RejectEntry {
  @Override
  public long line() {
    return 0;
  }
}

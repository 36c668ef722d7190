package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** An enum: the label itself, if the type has it. It keeps no state, so threads may share it. */
final class EnumEncoder extends BaseEncoder {
  /** The longest label that a server has, unless it was built with longer names. */
  private static final int MAX_LENGTH = 63;

  /** A hash table with open addressing, at most half full: a map would need an object per key. */
  private final byte[][] slots;

  /** Outside UTF-8, only the server knows which bytes a label beyond ASCII becomes. */
  EnumEncoder(List<String> labels, boolean utf8Database) {
    slots = new byte[Integer.highestOneBit(labels.size() + 1) * 4][];
    for (String label : labels) {
      byte[] bytes = label.getBytes(UTF_8);
      if (utf8Database || bytes.length == label.length()) {
        slots[slotOf(bytes, 0, bytes.length)] = bytes;
      }
    }
  }

  @Override
  public boolean encode(byte[] in, int start, int end, RowBuffer out) {
    if (end - start > MAX_LENGTH || slots[slotOf(in, start, end)] == null) {
      return false;
    }
    out.putField(in, start, end);
    return true;
  }

  /** The slot that holds these bytes, or else the free one where they would go. */
  private int slotOf(byte[] in, int start, int end) {
    int hash = 0;
    for (int p = start; p < end; p++) {
      hash = (hash + in[p]) * 0x9e3779b1;
    }
    int mask = slots.length - 1;
    int slot = (hash ^ hash >>> 16) & mask;
    while (slots[slot] != null
        && !Arrays.equals(slots[slot], 0, slots[slot].length, in, start, end)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}

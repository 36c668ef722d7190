package io.pgchute.core.write.partition;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds a key among a level's bounds. Their first eight bytes mostly decide, as one number. */
final class SortedKeys {
  private final byte[][] keys;
  private final long[] heads;

  SortedKeys(SortedMap<byte[], ?> sorted) {
    this.keys = sorted.keySet().toArray(byte[][]::new);
    this.heads = Arrays.stream(keys).mapToLong(key -> head(key, key.length)).toArray();
  }

  static <T> SortedMap<byte[], T> newMap() {
    return new TreeMap<>(Arrays::compareUnsigned);
  }

  /** The place of the last key that is not greater, or -1. */
  int floor(SortKey key) {
    long head = head(key.bytes(), key.size());
    int low = 0;
    int high = keys.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (heads[middle] == head ? compare(middle, key) <= 0 : heads[middle] < head) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** The place of the equal key, or -1. */
  int find(SortKey key) {
    int at = floor(key);
    return at >= 0 && compare(at, key) == 0 ? at : -1;
  }

  private int compare(int at, SortKey key) {
    return Arrays.compareUnsigned(keys[at], 0, keys[at].length, key.bytes(), 0, key.size());
  }

  private static long head(byte[] key, int size) {
    long head = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      head = (head << Byte.SIZE) | (i < size ? key[i] & 0xff : 0);
    }
    return head ^ Long.MIN_VALUE;
  }
}

package io.pgchute.core.write.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** How the server orders and hashes one type's binary COPY values. */
sealed interface KeyType
    permits KeyType.Whole, KeyType.Chars, KeyType.Uuid, KeyType.Labels, NumericKey {
  /**
   * Adds the value that the column would store, so rounded or cut to the column's typmod. Returns
   * false for bytes that the server will refuse.
   */
  boolean append(byte[] in, int at, int length, SortKey out);

  /** The hash of a key that holds one value. It may overwrite the key. */
  long hash(SortKey key, KeyHash hash);

  /**
   * Integers, and what is stored as one: booleans, dates, times and timestamps.
   *
   * @param unit finite values are rounded to its multiples
   */
  record Whole(int width, long unit) implements KeyType {
    @Override
    public boolean append(byte[] in, int at, int length, SortKey out) {
      if (length != width) {
        return false;
      }
      long value = SortKey.number(in, at, width);
      if (width == 1) {
        value = value == 0 ? 0 : 1;
      } else if (unit > 1 && value != Long.MIN_VALUE && value != Long.MAX_VALUE) {
        value = (value + Long.signum(value) * (unit / 2)) / unit * unit;
      }
      out.put(value ^ (1L << (width * Byte.SIZE - 1)), width);
      return true;
    }

    @Override
    public long hash(SortKey key, KeyHash hash) {
      key.bytes()[0] ^= Byte.MIN_VALUE;
      return hash.of(SortKey.number(key.bytes(), 0, width));
    }
  }

  /**
   * Text in the order of its bytes.
   *
   * @param most spaces at the end are dropped beyond so many characters
   */
  record Chars(int most) implements KeyType {
    @Override
    public boolean append(byte[] in, int at, int length, SortKey out) {
      int kept = length;
      if (length > most && in[at + length - 1] == ' ') {
        for (int over = characters(in, at, length) - most;
            over > 0 && in[at + kept - 1] == ' ';
            over--) {
          kept--;
        }
      }
      out.put(in, at, kept);
      out.put(0, 1);
      return true;
    }

    @Override
    public long hash(SortKey key, KeyHash hash) {
      return hash.of(key.bytes(), key.size() - 1);
    }

    private static int characters(byte[] in, int at, int length) {
      int count = 0;
      for (int i = at; i < at + length; i++) {
        count += (in[i] & 0xc0) == 0x80 ? 0 : 1;
      }
      return count;
    }
  }

  /** Sixteen bytes as they are. */
  record Uuid() implements KeyType {
    @Override
    public boolean append(byte[] in, int at, int length, SortKey out) {
      out.put(in, at, length);
      return length == 2 * Long.BYTES;
    }

    @Override
    public long hash(SortKey key, KeyHash hash) {
      return hash.of(key.bytes(), key.size());
    }
  }

  /** An enum, whose values travel as labels, sort by rank and hash by OID. */
  final class Labels implements KeyType {
    private final SortKey label = new SortKey();
    private final SortedKeys labels;
    private final int[] ranks;
    private final long[] oids;

    Labels(List<Map.Entry<String, Long>> inOrder) {
      SortedMap<byte[], Integer> byLabel = SortedKeys.newMap();
      inOrder.forEach(entry -> byLabel.put(entry.getKey().getBytes(UTF_8), byLabel.size()));
      this.labels = new SortedKeys(byLabel);
      this.ranks = byLabel.values().stream().mapToInt(Integer::intValue).toArray();
      this.oids = inOrder.stream().mapToLong(Map.Entry::getValue).toArray();
    }

    @Override
    public boolean append(byte[] in, int at, int length, SortKey out) {
      label.clear();
      label.put(in, at, length);
      int found = labels.find(label);
      out.put(found < 0 ? 0 : ranks[found], Integer.BYTES);
      return found >= 0;
    }

    @Override
    public long hash(SortKey key, KeyHash hash) {
      return hash.of(oids[(int) SortKey.number(key.bytes(), 0, Integer.BYTES)]);
    }
  }
}

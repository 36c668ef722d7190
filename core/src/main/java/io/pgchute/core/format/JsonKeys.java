package io.pgchute.core.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what each key's bytes mean, so that only a new key costs a string and a search. */
final class JsonKeys {
  /** A line may have this many keys, and each this many bytes. */
  static final int MAX_KEYS = 4096;

  static final int MAX_KEY_BYTES = 1024;

  /** One key. */
  static final class Key {
    final byte[] bytes;
    final JsonLinesScanner.Use use;
    long lastRecord = -1;

    /** The key that followed it last time, and most likely will again. */
    @Nullable Key next;

    Key(byte[] bytes, JsonLinesScanner.Use use) {
      this.bytes = bytes;
      this.use = use;
    }

    boolean is(byte[] data, int start, int end) {
      return Arrays.equals(bytes, 0, bytes.length, data, start, end);
    }
  }

  private final Function<String, JsonLinesScanner.Use> uses;
  private final @Nullable Key[] table = new Key[4 * MAX_KEYS];
  private final Key beforeFirst = new Key(new byte[0], JsonLinesScanner.Use.DROP);
  private Key previous = beforeFirst;
  private int size;

  JsonKeys(Function<String, JsonLinesScanner.Use> uses) {
    this.uses = uses;
  }

  /** Invariant 8, bounded memory: keys that never repeat are forgotten between records. */
  void startRecord() {
    if (size > MAX_KEYS) {
      Arrays.fill(table, null);
      beforeFirst.next = null;
      size = 0;
    }
    previous = beforeFirst;
  }

  Key find(byte[] data, int start, int end) {
    Key key = previous.next;
    if (key == null || !key.is(data, start, end)) {
      key = lookUp(data, start, end);
      previous.next = key;
    }
    previous = key;
    return key;
  }

  private Key lookUp(byte[] data, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = (Integer.rotateLeft(hash, 5) ^ data[i]) * 0x9e3779b1;
    }
    for (int at = hash >>> Short.SIZE; ; at++) {
      Key key = table[at % table.length];
      if (key == null) {
        String name = new String(data, start, end - start, StandardCharsets.UTF_8);
        key = new Key(Arrays.copyOfRange(data, start, end), uses.apply(name));
        table[at % table.length] = key;
        size++;
      }
      if (key.is(data, start, end)) {
        return key;
      }
    }
  }
}

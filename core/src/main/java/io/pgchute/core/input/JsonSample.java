package io.pgchute.core.input;

import io.pgchute.core.format.JsonLinesScanner;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The keys at the start of a JSON Lines stream, in the order in which they first appear. */
final class JsonSample {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_KEYS = 2000;

  private static final Pattern ARRAY =
      Pattern.compile("\\s*+\\[(\\s*+\\{|[ \\t]*+[\\r\\n]|]\\s*+\\z)");
  private static final Pattern OVER_LINES = Pattern.compile("\\s*+\\{[ \\t]*+[\\r\\n]\\s*+\"");

  private final Set<String> keys = new LinkedHashSet<>();

  /** Refuses JSON that has no object on each line, where every line would be a bad record. */
  static JsonSample of(ReadBuffer text) throws InputFault {
    String start = text.peek(ReadBuffer.BLOCK);
    if (ARRAY.matcher(start).lookingAt()) {
      throw InputFault.ofFile(
          "It is one JSON array, not JSON Lines. Put each object on a line of its own, as jq -c"
              + " '.[]' does.");
    }
    if (OVER_LINES.matcher(start).lookingAt()) {
      throw InputFault.ofFile(
          "Its JSON is spread over lines, so it is not JSON Lines. Put each object on a line of its"
              + " own, as jq -c . does.");
    }
    text.fill(MAX_BYTES);
    JsonSample sample = new JsonSample();
    JsonLinesScanner scanner = sample.scanner();
    scanner.reset(
        text.data(), text.start(), text.start() + Math.min(MAX_BYTES, text.available()), 1);
    while (scanner.next()) {
      // The scanner reports each new key.
    }
    return sample;
  }

  /** Whether a line is one object. */
  static boolean isObject(byte[] line) {
    JsonLinesScanner scanner = JsonLinesScanner.ofWholeObjects();
    scanner.reset(line, 0, line.length, 1);
    return scanner.next() && scanner.fieldCount() > 0 && scanner.defect() == null;
  }

  /** The keys, with those of a first record that is larger than the sample. */
  List<String> withFirstRecord(byte[] data, int start, int end) {
    JsonLinesScanner scanner = scanner();
    scanner.reset(data, start, end, 1);
    scanner.next();
    return List.copyOf(keys);
  }

  private JsonLinesScanner scanner() {
    return new JsonLinesScanner(
        List.of(),
        key -> {
          if (keys.size() < MAX_KEYS) {
            keys.add(key);
          }
          return JsonLinesScanner.Use.DROP;
        });
  }
}

package io.pgchute.core.format;

/** Writes a JSON array, already found valid, as the text of a PostgreSQL array. */
final class JsonArrays {
  private final JsonSyntax json;
  private final Scratch out;

  JsonArrays(JsonSyntax json, Scratch out) {
    this.json = json;
    this.out = out;
  }

  void write(byte[] data, int from, int to, JsonSlot slot) {
    boolean ofJson = slot.kind() == JsonSlot.Kind.JSON_ARRAY;
    out.room(to - from);
    for (int at = from; at < to; at = json.afterBlanks(at)) {
      byte c = data[at];
      if (c == ',' || c == ']' || (c == '[' && (at == from || !ofJson))) {
        out.put(c == ',' ? slot.delimiter() : c == '[' ? '{' : '}');
        at++;
      } else {
        int after = json.afterValue(at, 2);
        element(data, at, after, ofJson);
        at = after;
      }
    }
  }

  /** Numbers, booleans and null are spelled the same in both. */
  private void element(byte[] data, int from, int to, boolean ofJson) {
    byte first = data[from];
    if (first != '"' && first != '{' && first != '[') {
      out.put(data, from, to);
      return;
    }
    out.put('"');
    int start = out.size();
    if (first == '"' && !ofJson) {
      json.unescape(from, to, out);
    } else {
      out.put(data, from, to);
    }
    escapeFrom(start);
    out.put('"');
  }

  /** Puts a backslash before each quote and backslash, moving the bytes from the last one on. */
  private void escapeFrom(int start) {
    int end = out.size();
    int added = 0;
    for (int i = start; i < end; i++) {
      added += isSpecial(out.array()[i]) ? 1 : 0;
    }
    byte[] bytes = out.room(added);
    out.resize(end + added);
    for (int i = end - 1; added > 0; i--) {
      byte b = bytes[i];
      bytes[i + added] = b;
      if (isSpecial(b)) {
        bytes[i + --added] = '\\';
      }
    }
  }

  private static boolean isSpecial(byte b) {
    return b == '"' || b == '\\';
  }
}

package io.pgchute.bridge.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A list of patterns for a file's name, with {@code *}, {@code ?}, {@code [a-z]} and {@code {a,b}}.
 * Each part moves the set of all positions that the name can have reached, once, so a match takes
 * at most the pattern's length times the name's. The JDK's globs backtrack, and have no such bound.
 */
final class Globs {
  private static final int MAX_DEPTH = 16;

  private interface Part {
    BitSet after(BitSet positions, int[] name);
  }

  private final int[] text;
  private final Part whole;
  private int at;

  /** Throws {@link IllegalArgumentException} with the rest of a sentence about the list. */
  Globs(String list) {
    text = list.codePoints().toArray();
    whole = choice(0);
  }

  boolean matches(String name) {
    int[] points = name.codePoints().toArray();
    BitSet start = new BitSet();
    start.set(0);
    return whole.after(start, points).get(points.length);
  }

  private Part choice(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("must not nest braces more than " + MAX_DEPTH + " deep");
    }
    List<Part> choices = new ArrayList<>();
    do {
      choices.add(sequence(depth));
    } while (take(','));
    if (take('}') != (depth > 0)) {
      throw new IllegalArgumentException("must have a } for each {");
    }
    return (positions, name) -> {
      BitSet reached = new BitSet();
      choices.forEach(choice -> reached.or(choice.after(positions, name)));
      return reached;
    };
  }

  private Part sequence(int depth) {
    List<Part> parts = new ArrayList<>();
    at = afterBlanks();
    while (!endsAt(afterBlanks())) {
      parts.add(part(depth));
    }
    at = afterBlanks();
    if (parts.isEmpty() && depth == 0) {
      throw new IllegalArgumentException(
          "must be patterns such as orders-*.csv, none of them empty");
    }
    return (positions, name) -> {
      BitSet reached = positions;
      for (int i = 0; i < parts.size() && !reached.isEmpty(); i++) {
        reached = parts.get(i).after(reached, name);
      }
      return reached;
    };
  }

  private Part part(int depth) {
    if (take('*')) {
      return (positions, name) -> {
        BitSet reached = new BitSet();
        reached.set(positions.nextSetBit(0), name.length + 1);
        return reached;
      };
    } else if (take('?')) {
      return one(any -> true);
    } else if (take('{')) {
      return choice(depth + 1);
    } else if (take('[')) {
      return one(range());
    }
    int literal = literal();
    return one(found -> found == literal);
  }

  private IntPredicate range() {
    boolean negated = take('!') || take('^');
    List<int[]> ranges = new ArrayList<>();
    do {
      int first = literal();
      boolean spans = at + 1 < text.length && text[at + 1] != ']' && take('-');
      int last = spans ? literal() : first;
      if (last < first) {
        throw new IllegalArgumentException("must have ranges that run upwards, such as [0-9]");
      }
      ranges.add(new int[] {first, last});
    } while (!take(']'));
    return found -> negated != ranges.stream().anyMatch(r -> r[0] <= found && found <= r[1]);
  }

  private int literal() {
    take('\\');
    if (at == text.length) {
      throw new IllegalArgumentException("must not end inside [ ] or with a backslash");
    }
    if (text[at] == '/') {
      throw new IllegalArgumentException("must match a file's name, and cannot name a path");
    }
    return text[at++];
  }

  private static Part one(IntPredicate fits) {
    return (positions, name) -> {
      BitSet reached = new BitSet();
      for (int i = positions.nextSetBit(0);
          i >= 0 && i < name.length;
          i = positions.nextSetBit(i + 1)) {
        reached.set(i + 1, fits.test(name[i]));
      }
      return reached;
    };
  }

  private boolean take(char expected) {
    boolean found = at < text.length && text[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  private int afterBlanks() {
    int next = at;
    while (next < text.length && (text[next] == ' ' || text[next] == '\t')) {
      next++;
    }
    return next;
  }

  private boolean endsAt(int index) {
    return index == text.length || text[index] == ',' || text[index] == '}';
  }
}

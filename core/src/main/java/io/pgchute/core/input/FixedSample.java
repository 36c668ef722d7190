package io.pgchute.core.input;

import io.pgchute.core.format.FixedLayout;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Looks at the start of a fixed file for a header, and for signs that its fields would shift. */
final class FixedSample {
  private static final int MIN_LINES = 3;

  private FixedSample() {}

  /** Whether a line's fields are the layout's names, though a narrow one may be cut short. */
  static boolean spellsNames(List<String> cells, List<String> names) {
    if (cells.isEmpty()) {
      return false;
    }
    boolean anyWhole = false;
    boolean allStart = true;
    for (int i = 0; i < cells.size(); i++) {
      String cell = letters(cells.get(i));
      anyWhole |= cell.equals(letters(names.get(i)));
      allStart &= !cell.isEmpty() && letters(names.get(i)).startsWith(cell);
    }
    String all = letters(String.join("", names));
    return (anyWhole && allStart)
        || (!all.isEmpty() && letters(String.join("", cells)).equals(all));
  }

  /** Lines of one length in bytes, and of several in characters, were padded by bytes. */
  static void refuseWidthsInBytes(ReadBuffer text, Charset charset) throws InputFault {
    String start = text.peek(ReadBuffer.BLOCK);
    byte[] whole =
        start.substring(0, start.lastIndexOf('\n') + 1).getBytes(StandardCharsets.ISO_8859_1);
    String sample = new String(whole, StandardCharsets.UTF_8);
    List<String> lines = sample.lines().filter(line -> !line.isEmpty()).toList();
    if (lines.size() < MIN_LINES
        || !charset.canEncode()
        || lines.stream().map(l -> l.codePointCount(0, l.length())).distinct().count() == 1
        || lines.stream().map(l -> l.getBytes(charset).length).distinct().count() > 1) {
      return;
    }
    int stride = lines.get(0).getBytes(charset).length + (sample.endsWith("\r\n") ? 2 : 1);
    throw InputFault.ofFile(
        "Its lines have one length in bytes but not in characters, and --layout counts characters."
            + (" To count bytes, add --stride " + stride + "."));
  }

  /** Text records that are each followed by a line end which the layout does not cover. */
  static void refuseLines(ReadBuffer bytes, FixedLayout layout) throws InputFault {
    if (layout.fields().stream().anyMatch(field -> field.type().isNumber())) {
      return;
    }
    String start = bytes.peek(ReadBuffer.BLOCK);
    int stride = start.indexOf('\n') + 1;
    int lines = stride < 2 ? 0 : start.length() / stride;
    if (lines > 1
        && stride > layout.length()
        && stride % layout.length() != 0
        && IntStream.rangeClosed(1, lines).allMatch(n -> start.charAt(n * stride - 1) == '\n')) {
      throw InputFault.ofFile(
          ("It has a line end every " + stride + " bytes, but a record has " + layout.length())
              + (". Add --stride " + stride + "."));
    }
  }

  private static String letters(String text) {
    return text.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
  }
}

package io.pgchute.core.input;

import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The start of a text. Its size is fixed, so that no option and no timing changes a guess. */
final class Sample {
  private static final int MAX_BYTES = 64 * 1024;
  private static final int MAX_ROWS = 100;

  private final String text;
  private final byte[] bytes;
  private final boolean whole;
  private final long firstLine;

  Sample(ReadBuffer input, long firstLine) {
    this.text = input.peek(MAX_BYTES);
    this.bytes = text.getBytes(StandardCharsets.ISO_8859_1);
    this.whole = bytes.length < MAX_BYTES;
    this.firstLine = firstLine;
  }

  boolean contains(String ascii) {
    return text.contains(ascii);
  }

  /** Its records. One that the sample cuts short counts only when there is no other. */
  List<SampleRow> rows(Dialect dialect) {
    List<SampleRow> rows = new ArrayList<>();
    CsvScanner scanner = new CsvScanner(dialect);
    scanner.reset(bytes, 0, bytes.length, firstLine);
    int offset = 0;
    int filled = 0;
    while (filled < MAX_ROWS && scanner.next()) {
      boolean cut = !whole && scanner.recordEnd() == bytes.length;
      if (!cut || filled == 0) {
        SampleRow row = new SampleRow(scanner, offset, !cut && scanner.defect() != null);
        rows.add(row);
        filled += row.isEmpty() ? 0 : 1;
      }
      offset = scanner.recordEnd();
    }
    return rows;
  }
}

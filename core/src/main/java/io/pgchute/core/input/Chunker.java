package io.pgchute.core.input;

import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.RecordSplitter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into chunks of whole records. Invariant 6, timing decides nothing: a fault is thrown
 * only when its record is the first one left, so every record before it has been delivered.
 */
final class Chunker {
  private static final int CRLF = 2;

  private final ReadBuffer text;
  private final RecordSplitter splitter;
  private final int stream;
  private final int chunkSize;
  private final int maxRecordSize;
  private long sequence;
  private long line;

  Chunker(
      ReadBuffer text, Dialect dialect, int stream, long line, int chunkSize, int maxRecordSize) {
    this.text = text;
    this.splitter = new RecordSplitter(dialect);
    this.stream = stream;
    this.line = line;
    this.chunkSize = chunkSize;
    this.maxRecordSize = maxRecordSize;
  }

  /** The line on which the next chunk starts. */
  long line() {
    return line;
  }

  @Nullable Chunk next() throws IOException {
    text.fill(chunkSize + 1);
    int stop = text.start() + Math.min(chunkSize, text.available());
    int end = text.start();
    int records = 0;
    int lines = 0;
    do {
      // No step is longer than a record may be, so one that is too long cannot hide in a chunk.
      int to = end + Math.min(stop - end, maxRecordSize);
      splitter.takeAll(text.data(), end, to, text.limit());
      end = splitter.end();
      records += splitter.records();
      lines += splitter.lines();
    } while (splitter.records() > 0);
    return records > 0 ? cut(end, records, lines) : oneRecord();
  }

  /** A record that is larger than a chunk, or the last and without a line end, or at fault. */
  private @Nullable Chunk oneRecord() throws IOException {
    int most = maxRecordSize + CRLF;
    boolean more = text.fill(Math.min(chunkSize + 1, most));
    while (true) {
      int limit = text.start() + Math.min(text.available(), most);
      int lineEnd = splitter.takeOne(text.data(), text.start(), limit);
      if (lineEnd - text.start() > maxRecordSize) {
        throw tooLarge();
      }
      if (splitter.records() > 0 && (lineEnd + 1 < limit || !more)) {
        return cut(splitter.end(), 1, splitter.lines());
      }
      if (!more) {
        return lastRecord();
      }
      // Doubling keeps the repeated scans linear. The step to the limit is never a small one,
      // since that would hold two arrays of nearly the largest size at once.
      long doubled = 2L * text.available();
      more = text.fill(doubled + doubled / 2 > most ? most : (int) doubled);
    }
  }

  private @Nullable Chunk lastRecord() throws IOException {
    text.throwIfFailed();
    if (splitter.inQuotes()) {
      throw InputFault.ofRecord(
          "A quote opens in this record and never closes. If the file is whole and its quotes are"
              + " data, add --quote none; if backslashes mark them, add --escape '\\'.");
    }
    return text.available() == 0 ? null : cut(text.limit(), 1, 0);
  }

  private InputFault tooLarge() {
    return InputFault.ofRecord(
        splitter.inQuotes()
            ? "A quote opens in this record and does not close within "
                + maxRecordSize
                + " bytes. If quotes are data here, add --quote none; if the record really is that"
                + " large, raise --max-record-size."
            : "The record is larger than " + maxRecordSize + " bytes. Raise --max-record-size.");
  }

  private Chunk cut(int end, int records, int lines) {
    long firstLine = line;
    long offset = text.offset();
    line += lines;
    return new Chunk(stream, sequence++, firstLine, offset, records, text.take(end - text.start()));
  }
}

package io.pgchute.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.CopyBinaryScanner;
import io.pgchute.core.format.FixedRecordScanner;
import io.pgchute.core.format.Format;
import io.pgchute.core.format.JsonLinesScanner;
import io.pgchute.core.format.JsonSlot;
import io.pgchute.core.format.NumberForm;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/** Reads a file of any format as a load does, down to its fields as text. */
final class AnyFormat {
  /**
   * What was delivered.
   *
   * @param records each as {@code line:field|field}, with ∅ for NULL, or as {@code line!defect}
   * @param fault what ended the input, or the empty text
   */
  record Read(StreamHead head, List<String> records, List<Integer> widths, String fault) {
    Format format() {
      return head.format();
    }
  }

  private record Pipe(String name, InputStream open) implements Source {
    @Override
    public OptionalLong size() {
      return OptionalLong.empty();
    }
  }

  private AnyFormat() {}

  /** Reads printf's bytes from a file with no extension. */
  static Read read(String bytes, String... options) {
    return read("in", Inputs.bytes(bytes), options);
  }

  /** A small file is read at every chunk size, which must change nothing. */
  static Read read(String name, byte[] bytes, String... options) {
    LoadSpec spec = Inputs.spec(options);
    Read whole = read(name, Inputs.pipe(bytes, () -> Integer.MAX_VALUE), spec);
    for (int size = 1; size <= bytes.length; size += 1 + bytes.length / 100 * size) {
      LoadSpec sized = spec.with(Option.CHUNK_SIZE, Integer.toString(size));
      assertThat(read(name, Inputs.pipe(bytes, () -> 3), sized))
          .as("chunks of %d", size)
          .isEqualTo(whole);
    }
    return whole;
  }

  static Read read(String name, InputStream in, LoadSpec spec) {
    try (ChunkReader reader = ChunkReader.open(new Pipe(name, in), 0, spec)) {
      StreamHead head = reader.head();
      List<String> records = new ArrayList<>();
      List<Integer> widths = new ArrayList<>();
      try {
        RecordScanner scanner = scanner(head, spec);
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
          int start = chunk.data().arrayOffset() + chunk.data().position();
          scanner.reset(chunk.data().array(), start, start + chunk.size(), chunk.firstLine());
          int before = records.size();
          while (scanner.next()) {
            records.add(describe(scanner, FormatOptions.nullTexts(head.format(), spec)));
            widths.add(scanner.fieldCount());
          }
          assertThat(records.size() - before).isPositive().isEqualTo(chunk.records());
        }
        return new Read(head, records, widths, "");
      } catch (LoadException e) {
        return new Read(head, records, widths, e.problem().describe());
      }
    }
  }

  private static RecordScanner scanner(StreamHead head, LoadSpec spec) {
    List<String> names = head.firstRecord();
    return switch (head.format()) {
      case BINARY ->
          new CopyBinaryScanner(
              names.stream().mapToInt(n -> CopyBinaryScanner.ANY_LENGTH).toArray());
      case FIXED_RECORDS ->
          new FixedRecordScanner(
              LayoutOption.of(spec),
              Collections.nCopies(LayoutOption.of(spec).fields().size(), NumberForm.TEXT),
              FormatOptions.charset(spec));
      case JSONL ->
          new JsonLinesScanner(
              Collections.nCopies(names.size(), JsonSlot.TEXT),
              key -> new JsonLinesScanner.Use(names.indexOf(key), null));
      default -> TextFields.scanner(head, spec);
    };
  }

  private static String describe(RecordScanner record, List<String> nulls) {
    if (record.defect() != null) {
      return record.line() + "!" + record.defect();
    }
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < record.fieldCount(); i++) {
      String text =
          new String(record.buffer(i), record.start(i), record.end(i) - record.start(i), UTF_8);
      fields.add(!record.quoted(i) && nulls.contains(text) ? "∅" : text);
    }
    return record.line() + ":" + String.join("|", fields);
  }
}

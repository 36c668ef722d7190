package io.pgchute.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pgchute.core.db.Column;
import io.pgchute.core.db.TableName;
import io.pgchute.core.encode.ColumnType;
import io.pgchute.core.encode.Structure;
import io.pgchute.core.encode.ValueRules;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.ChunkReader;
import io.pgchute.core.input.Source;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.postgresql.core.Oid;

/**
 * Invariant 6, timing decides nothing: whatever the sizes of chunks and reads, the records and the
 * error are those of one pass over the whole input, and only a {@link LoadException} is thrown. An
 * input's first bytes choose the options, those two sizes and the largest record.
 */
final class SameRecords implements Property {
  private static final int CHOICES = 4;
  private static final int WHOLE = 1 << 16;
  private static final List<ColumnType> TYPES =
      List.of(
          type("text", Oid.TEXT, new Structure.Plain()),
          type("integer", Oid.INT4, new Structure.Plain()),
          type("jsonb", Oid.JSONB, new Structure.Plain()),
          type(
              "integer[]",
              Oid.INT4_ARRAY,
              new Structure.Elements(
                  Oid.INT4, type("integer", Oid.INT4, new Structure.Plain()), Oid.INT4_ARRAY)));

  private final List<String> options;
  private final List<String> files;

  /** Sets of options stand between bars, and each character of a file is one byte. */
  SameRecords(String options, String... files) {
    this.options = List.of(options.split("\\|", -1));
    this.files = List.of(files);
  }

  @Override
  public List<byte[]> seeds() {
    return IntStream.range(0, options.size())
        .boxed()
        .flatMap(i -> files.stream().map(file -> (char) (int) i + "\5\3\377" + file))
        .map(seed -> seed.getBytes(ISO_8859_1))
        .toList();
  }

  @Override
  public void check(byte[] input) {
    if (input.length < CHOICES) {
      return;
    }
    int largest = input[3] < 0 ? WHOLE : input[3] + 1;
    LoadSpec spec =
        spec(options.get((input[0] & 0xff) % options.size()))
            .with(Option.MAX_RECORD_SIZE, "" + largest);
    byte[] file = Arrays.copyOfRange(input, CHOICES, input.length);
    List<String> whole = read(new Trickle(file, WHOLE), spec, WHOLE);
    List<String> pieces =
        read(new Trickle(file, (input[2] & 0xff) + 1), spec, (input[1] & 0xff) + 1);
    requireSame(whole, pieces, spec);
  }

  /** The head, the records and the error, in words. */
  private static List<String> read(Source source, LoadSpec spec, int chunkSize) {
    List<String> seen = new ArrayList<>();
    List<Chunk> chunks = new ArrayList<>();
    StreamHead head = null;
    try (ChunkReader reader =
        ChunkReader.open(source, 0, spec.with(Option.CHUNK_SIZE, "" + chunkSize))) {
      head = reader.head();
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        chunks.add(chunk);
      }
    } catch (LoadException e) {
      seen.add(e.problem().describe());
    }
    if (head != null && !chunks.isEmpty()) {
      seen.add(head.toString());
      seen.add(chunks.stream().mapToInt(Chunk::records).sum() + " records");
      scanner(head, spec).ifPresent(scanner -> seen.addAll(records(scanner, chunks, spec)));
    }
    return seen;
  }

  /** The splitter must cut only where the scanner, given all at once, ends a record. */
  private static List<String> records(RecordScanner scanner, List<Chunk> chunks, LoadSpec spec) {
    List<String> records = new ArrayList<>();
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Chunk chunk : chunks) {
      ByteBuffer data = chunk.data();
      int start = data.arrayOffset() + data.position();
      all.write(data.array(), start, chunk.size());
      scanner.reset(data.array(), start, start + chunk.size(), chunk.firstLine());
      records.addAll(scan(scanner));
    }
    scanner.reset(all.toByteArray(), 0, all.size(), chunks.get(0).firstLine());
    requireSame(scan(scanner), records, spec);
    return records;
  }

  private static List<String> scan(RecordScanner scanner) {
    List<String> records = new ArrayList<>();
    while (scanner.next()) {
      StringBuilder record = new StringBuilder(scanner.line() + ": " + scanner.defect());
      for (int i = 0; scanner.defect() == null && i < scanner.fieldCount(); i++) {
        int length = scanner.end(i) - scanner.start(i);
        record.append(scanner.quoted(i) ? " quoted " : " ").append(length).append(':');
        record.append(new String(scanner.buffer(i), scanner.start(i), length, ISO_8859_1));
      }
      records.add(record.toString());
    }
    return records;
  }

  /** For a table that is made to fit. Empty if the plan refuses the head even so. */
  private static Optional<RecordScanner> scanner(StreamHead head, LoadSpec spec) {
    List<Column> columns =
        IntStream.range(0, Math.max(1, head.firstRecord().size()))
            .mapToObj(
                i -> new Column(Character.toString('a' + i), TYPES.get(i % TYPES.size()), false))
            .toList();
    ValueRules rules = new ValueRules("UTC", null, "mdy", 180_000, "UTF8");
    Target target = new Target(new TableName("public", "t"), columns, rules, Map.of());
    LoadSpec lenient = spec.with(Option.HEADER, "none").with(Option.IGNORE_EXTRA_COLUMNS, "true");
    try {
      return Optional.of(Plan.of(target, lenient, head).newScanner());
    } catch (LoadException e) {
      return Optional.empty();
    }
  }

  private static void requireSame(List<String> whole, List<String> pieces, LoadSpec spec) {
    if (!whole.equals(pieces)) {
      throw new AssertionError(
          spec.toJson() + "\nIn one pass: " + whole + "\nIn pieces: " + pieces);
    }
  }

  private static LoadSpec spec(String options) {
    LoadSpec spec = LoadSpec.forTable("t");
    for (String option : options.isEmpty() ? new String[0] : options.split(" ", -1)) {
      String[] pair = option.split("=", 2);
      spec = spec.with(Option.ofKey(pair[0]).orElseThrow(), pair[1]);
    }
    return spec;
  }

  private static ColumnType type(String name, int oid, Structure structure) {
    return new ColumnType(name, oid, -1, ',', false, name, Optional.empty(), structure);
  }

  /** A pipe that gives a few bytes at a time. */
  private static final class Trickle implements Source {
    private final byte[] bytes;
    private final int step;

    Trickle(byte[] bytes, int step) {
      this.bytes = bytes;
      this.step = step;
    }

    @Override
    public String name() {
      return "input";
    }

    @Override
    public OptionalLong size() {
      return OptionalLong.empty();
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes) {
        @Override
        public synchronized int read(byte[] to, int at, int most) {
          return super.read(to, at, Math.min(most, step));
        }
      };
    }
  }
}

package io.pgchute.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.BatchEncoder;
import io.pgchute.core.batch.Conversions;
import io.pgchute.core.batch.Rooms;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Sessions;
import io.pgchute.core.encode.BaseEncoder;
import io.pgchute.core.encode.RowBuffer;
import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.RecordScanner;
import io.pgchute.core.format.RecordSplitter;
import io.pgchute.core.format.Splitter;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.ChunkReader;
import io.pgchute.core.input.FileSource;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.stack.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** What one thread does with the start of lineitem, held in memory. An operation is one row. */
@BenchmarkMode(Mode.Throughput)
@OperationsPerInvocation(ParseBenchmark.ROWS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 3,
    jvmArgs = {"-Xmx256m", "-XX:+UseSerialGC"})
public class ParseBenchmark {
  /** About 24 MB, so that the input comes from memory and not from a core's own cache. */
  static final int ROWS = 200_000;

  /** The generator needs a larger heap than a load has, so the rows come in a file. */
  static final String FILE_PROPERTY = "pgchute.rows";

  /** The rows, cut as a load cuts them. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH calls the set-up before anything else.
  public static class Input {
    final List<Chunk> chunks = new ArrayList<>();
    byte[] csv;
    StreamHead head;
    RecordScanner scanner;

    @Setup
    public void read() throws IOException {
      Path file = Path.of(System.getProperty(FILE_PROPERTY));
      csv = Files.readAllBytes(file);
      try (ChunkReader reader =
          ChunkReader.open(FileSource.of(file, "lineitem.csv"), 0, LoadSpec.EMPTY)) {
        head = reader.head();
        scanner = new CsvScanner(head.dialect());
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
          chunks.add(chunk);
        }
      }
    }
  }

  /** A load's plan comes from a real table, so this has a server, which idles meanwhile. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH calls the set-up before anything else.
  public static class Table {
    private Workspace workspace;
    private final Rooms rooms = new Rooms();
    private BatchEncoder batches;
    private BaseEncoder[] encoders;

    @Setup
    public void create(Input input) throws IOException, SQLException {
      workspace = new Workspace(Path.of(System.getProperty("java.io.tmpdir")), false);
      EmbeddedPostgres server =
          EmbeddedPostgres.start(workspace.scratch("postgres"), Map.of("fsync", "off"));
      workspace.onClose(server::close);
      Database database = Database.on(server, Clients.MAIN_DATABASE);
      TargetTable.of(database, Lineitem.TABLE, Lineitem.COLUMNS).renew();
      LoadSpec spec = LoadSpec.forTable(Lineitem.TABLE);
      Sessions sessions =
          new Sessions(
              io.pgchute.core.connection.Database.resolve(server.uri(), Map.of()), "benchmark");
      workspace.onClose(sessions::close);
      Connection connection = sessions.open();
      Target target = Target.read(connection, Catalog.find(connection, Lineitem.TABLE), spec);
      Plan plan = Plan.of(target, spec, input.head);
      batches = new BatchEncoder(plan, new Conversions(sessions), "benchmark", rooms);
      encoders = BaseEncoder.of(plan.newEncoders());
    }

    @TearDown
    public void drop() {
      workspace.close();
    }
  }

  /** Finds where records end. */
  @Benchmark
  public void split(Input input) {
    Splitter splitter = new RecordSplitter(input.head.dialect());
    int rows = 0;
    for (Chunk chunk : input.chunks) {
      splitter.takeAll(chunk.data().array(), start(chunk), end(chunk), end(chunk));
      rows += splitter.records();
    }
    requireAll(rows);
  }

  /** Finds every field. */
  @Benchmark
  public void scan(Input input, Blackhole sink) {
    RecordScanner scanner = input.scanner;
    int rows = 0;
    for (Chunk chunk : input.chunks) {
      scanner.reset(chunk.data().array(), start(chunk), end(chunk), chunk.firstLine());
      for (; scanner.next(); rows++) {
        sink.consume(scanner.end(scanner.fieldCount() - 1));
      }
    }
    requireAll(rows);
  }

  /** The scanner and the encoders alone, into a buffer that each row reuses. */
  @Benchmark
  public void scanAndEncode(Input input, Table table, Blackhole sink) {
    RecordScanner scanner = input.scanner;
    BaseEncoder[] encoders = table.encoders;
    RowBuffer out = new RowBuffer(1024);
    int rows = 0;
    for (Chunk chunk : input.chunks) {
      scanner.reset(chunk.data().array(), start(chunk), end(chunk), chunk.firstLine());
      while (scanner.next()) {
        out.truncate(0);
        boolean taken = true;
        for (int i = 0; i < encoders.length; i++) {
          taken &= encoders[i].encode(scanner.buffer(i), scanner.start(i), scanner.end(i), out);
        }
        sink.consume(out);
        rows += taken ? 1 : 0;
      }
    }
    requireAll(rows);
  }

  /** All that a task does with a chunk. Each batch gets a new array, which it keeps. */
  @Benchmark
  public void batchesKept(Input input, Table table, Blackhole sink) {
    encodeAll(input, table, sink, false);
  }

  /** The same in a direct load, which uses the array again once the batch is sent. */
  @Benchmark
  public void batches(Input input, Table table, Blackhole sink) {
    encodeAll(input, table, sink, true);
  }

  /** Only splits the same bytes into strings. */
  @Benchmark
  public void fastCsv(Input input, Blackhole sink) throws IOException {
    int rows = 0;
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder().ofCsvRecord(new ByteArrayInputStream(input.csv))) {
      for (CsvRecord record : reader) {
        sink.consume(record);
        rows++;
      }
    }
    requireAll(rows);
  }

  private static void encodeAll(Input input, Table table, Blackhole sink, boolean release) {
    int rows = 0;
    for (Chunk chunk : input.chunks) {
      Batch batch = table.batches.encode(chunk);
      sink.consume(batch);
      rows += batch.rows();
      if (release) {
        table.rooms.releaseOf(batch, chunk).run();
      }
    }
    requireAll(rows);
  }

  private static int start(Chunk chunk) {
    return chunk.data().arrayOffset() + chunk.data().position();
  }

  private static int end(Chunk chunk) {
    return start(chunk) + chunk.size();
  }

  private static void requireAll(int rows) {
    if (rows != ROWS) {
      throw new BenchmarkException("Took " + rows + " rows, not " + ROWS + ".");
    }
  }
}

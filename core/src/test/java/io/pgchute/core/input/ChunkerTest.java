package io.pgchute.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.CsvScanner;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.ReferenceParser;
import io.pgchute.core.format.ReferenceParser.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Invariant 6, timing decides nothing: neither chunk sizes nor reads change a record. */
class ChunkerTest {
  private final Random random = new Random(3);

  @Test
  void anyBytesInAnyChunksGiveTheRecordsAndLinesOfOnePass() throws IOException {
    for (int run = 0; run < 10_000; run++) {
      String text = ReferenceParser.randomText(random);
      check(text, ReferenceParser.randomDialect(random), 1 + random.nextInt(text.length() + 2));
    }
  }

  @Test
  void recordsSurviveEveryRefillOfTheBuffer() throws IOException {
    for (int chunkSize : new int[] {1, 100, 60_000, 65_535, 65_536, 100_000, 1 << 30}) {
      StringBuilder text = new StringBuilder();
      while (text.length() < 250_000) {
        text.append(ReferenceParser.randomText(random));
      }
      check(text.toString(), ReferenceParser.randomDialect(random), chunkSize);
    }
  }

  @Test
  void lineEndThatStraddlesTheBufferIsOneLineEnd() throws IOException {
    for (int shift = -3; shift <= 1; shift++) {
      String text = "x".repeat(ReadBuffer.BLOCK + shift) + "\r\nb\r\n";
      check(text, Dialect.CSV, 1);
      check(text, Dialect.CSV, ReadBuffer.BLOCK);
    }
  }

  @Test
  void theFirstRecordOverTheLimitFailsWhateverTheChunkSize() throws IOException {
    for (int run = 0; run < 3000; run++) {
      int limit = 1 + random.nextInt(20);
      String end = List.of("\n", "\r", "\r\n").get(random.nextInt(3));
      StringBuilder text = new StringBuilder();
      int good = random.nextInt(6);
      for (int i = 0; i < good; i++) {
        text.append("x".repeat(limit - random.nextInt(2))).append(end);
      }
      text.append("y".repeat(limit + 1)).append(random.nextBoolean() ? end + "z" + end : "");
      Chunker chunker =
          Inputs.chunker(pipe(text.toString()), Dialect.CSV, 1 + random.nextInt(150), limit);
      List<Chunk> chunks = new ArrayList<>();

      assertThat(drain(chunker, chunks)).contains("larger than " + limit + " bytes");
      assertThat(chunks.stream().mapToInt(Chunk::records).sum()).isEqualTo(good);
      assertThat(chunker.line()).isEqualTo(good + 1);
    }
  }

  private void check(String text, Dialect dialect, int chunkSize) throws IOException {
    Chunker chunker = Inputs.chunker(pipe(text), dialect, chunkSize, 1 << 20);
    List<Chunk> chunks = new ArrayList<>();
    String fault = drain(chunker, chunks);

    // Only now are the chunks looked at, so one that a later read overwrote would show.
    byte[] bytes = Inputs.bytes(text);
    CsvScanner scanner = new CsvScanner(dialect);
    List<Row> rows = new ArrayList<>();
    int offset = 0;
    int sequence = 0;
    for (Chunk chunk : chunks) {
      assertThat(chunk.sequence()).isEqualTo(sequence++);
      assertThat(chunk.offset()).isEqualTo(offset);
      assertThat(chunk.data()).isEqualTo(ByteBuffer.wrap(bytes, offset, chunk.size()));
      assertThat(chunk.size() <= chunkSize || chunk.records() == 1).isTrue();
      rows.addAll(Inputs.rows(chunk, scanner));
      offset += chunk.size();
    }
    ReferenceParser reference = new ReferenceParser(text, dialect);
    if (reference.unclosed()) {
      assertThat(fault).contains("never closes");
      rows.add(new Row(chunker.line(), List.of()));
    } else {
      assertThat(fault).isNull();
    }
    assertThat(rows).as("%s, chunks of %d", dialect, chunkSize).isEqualTo(reference.rows());
  }

  private static String drain(Chunker chunker, List<Chunk> chunks) throws IOException {
    try {
      for (Chunk chunk = chunker.next(); chunk != null; chunk = chunker.next()) {
        chunks.add(chunk);
      }
      return null;
    } catch (InputFault e) {
      return e.getMessage();
    }
  }

  private InputStream pipe(String text) {
    return Inputs.pipe(Inputs.bytes(text), () -> 1 + random.nextInt(40));
  }
}

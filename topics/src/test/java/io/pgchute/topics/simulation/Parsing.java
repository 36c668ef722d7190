package io.pgchute.topics.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import io.pgchute.topics.message.Parts;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/** Stands for the encoders: a row shows which definition of its table it was made for. */
final class Parsing {
  static final String BAD_ROW = "bad";

  private Parsing() {}

  static Batch parse(Chunk chunk, int definition) {
    List<String> lines = lines(List.of(chunk.data()));
    List<String> rows =
        lines.stream().takeWhile(l -> !l.equals(BAD_ROW)).map(l -> row(l, definition)).toList();
    Problem fault = rows.size() < lines.size() ? Problem.of(ErrorCode.BAD_ROW, "Bad.") : null;
    return new Batch(
        ChunkStamp.of(chunk),
        fingerprint(definition),
        rows.size(),
        0,
        new RowLines(),
        List.of(text(rows)),
        fault,
        "parser",
        0);
  }

  static UUID fingerprint(int definition) {
    return new UUID(0, definition);
  }

  static String row(String line, int definition) {
    return line + " v" + definition;
  }

  static ByteBuffer text(List<String> lines) {
    return ByteBuffer.wrap(String.join("\n", lines).getBytes(UTF_8));
  }

  static List<String> lines(List<ByteBuffer> text) {
    return new String(Parts.bytes(text), UTF_8).lines().toList();
  }
}

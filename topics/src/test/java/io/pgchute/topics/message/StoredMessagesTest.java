package io.pgchute.topics.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.reject.RejectEntry;
import io.pgchute.core.reject.RejectReader;
import io.pgchute.core.seal.Tally;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every release reads the samples of format 1, and what it writes itself, to the same values. The
 * files are never written again: a new format gets a folder of its own.
 */
class StoredMessagesTest {
  private enum Writer {
    FORMAT_1,
    THIS_RELEASE;

    byte[] value(Kind kind) throws IOException {
      String name = kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
      return this == FORMAT_1 ? stored(name) : Samples.value(kind);
    }

    Object read(Kind kind) throws Exception {
      return Samples.read(kind, value(kind));
    }
  }

  private static byte[] stored(String name) throws IOException {
    try (InputStream in = Samples.class.getResourceAsStream("format-1/" + name + ".bin")) {
      return in.readAllBytes();
    }
  }

  private static void assertSame(Object read, Object expected) {
    assertThat(read).hasSameClassAs(expected).usingRecursiveComparison().isEqualTo(expected);
  }

  private static void assertIsTheChunk(Object read) {
    ChunkMessage message = (ChunkMessage) read;
    assertThat(message.chunk()).isEqualTo(Samples.chunk(Samples.TEXT.getBytes(UTF_8)));
    assertThat(message.head()).isEqualTo(Samples.HEAD);
    assertThat(message.spec()).hasToString(Samples.SPEC.toString());
    assertThat(message.connectors()).containsExactly("east");
  }

  @ParameterizedTest
  @EnumSource
  void loadsTopic(Writer writer) throws Exception {
    UUID load = Samples.LOAD;
    UUID attempt = Samples.ATTEMPT;
    Request request = Samples.REQUEST;
    assertSame(writer.read(Kind.BEGIN), new Control.Begin(load, attempt, request));
    assertSame(writer.read(Kind.ABORT), new Control.Abort(load, attempt, request));
    assertSame(writer.read(Kind.CANCEL), new Control.Cancel(load, request));
    assertSame(
        writer.read(Kind.SEAL),
        new Control.Seal(load, attempt, request, Samples.MANIFEST, Samples.SPREAD));

    LoadSpec spec = ((Control) writer.read(Kind.SEAL)).request().entry(load, "east").spec();
    assertThat(spec).isEqualTo(LoadSpec.forTable("sales.orders").with(Option.NULL, "", "n/a"));
  }

  @ParameterizedTest
  @EnumSource
  void statusTopic(Writer writer) throws Exception {
    List<Status> expected =
        List.of(
            new Status.Outcome("east", Samples.RESULT),
            new Status.Running("east", Samples.LOAD, Samples.PROGRESS),
            new Status.Health("east", Samples.PROBLEM));
    assertThat(
            List.of(
                writer.read(Kind.OUTCOME), writer.read(Kind.PROGRESS), writer.read(Kind.HEALTH)))
        .isEqualTo(expected);
    assertThat(expected)
        .map(status -> new String(status.key(), UTF_8))
        .containsExactly(
            "outcome/east/" + Samples.LOAD, "progress/east/" + Samples.LOAD, "health/east");
  }

  @ParameterizedTest
  @EnumSource
  void rejects(Writer writer) throws Exception {
    Status.Rejects part = (Status.Rejects) writer.read(Kind.REJECTS);
    assertThat(new String(part.key(), UTF_8)).isEqualTo("rejects/east/" + Samples.LOAD + "/2");
    assertThat(part.parts()).isEqualTo(3);
    List<RejectEntry> entries = new ArrayList<>();
    RejectReader.forEach(new ByteArrayInputStream(Parts.bytes(List.of(part.log()))), entries::add);
    assertSame(entries, new ArrayList<>(Samples.REJECTS));
  }

  @ParameterizedTest
  @EnumSource
  void chunksTopic(Writer writer) throws Exception {
    assertIsTheChunk(writer.read(Kind.CHUNK));
    assertThat(Envelope.read(ByteBuffer.wrap(writer.value(Kind.CHUNK))))
        .returns(Samples.LOAD, Envelope::loadId)
        .returns(Samples.ATTEMPT, Envelope::attempt);
  }

  @ParameterizedTest
  @EnumSource
  void batchesTopic(Writer writer) throws Exception {
    BatchMessage message = (BatchMessage) writer.read(Kind.BATCH);

    assertThat(message.head()).isEqualTo(Samples.HEAD);
    assertThat(message.chunkOffset()).isEqualTo(77);
    assertThat(message.batch())
        .returns(ChunkStamp.of(Samples.chunk(Samples.TEXT.getBytes(UTF_8))), Batch::chunk)
        .returns(Samples.FINGERPRINT, Batch::fingerprint)
        .returns(3, Batch::rows)
        .returns(1, Batch::skipped)
        .returns(Samples.PROBLEM, Batch::fault)
        .returns("task-1", Batch::parser)
        .returns(1234L, Batch::parseNanos);
    assertThat(Parts.bytes(message.batch().data())).isEqualTo(Samples.ROWS);
    assertThat(IntStream.range(0, 3).mapToLong(message.batch().lines()::lineOf))
        .containsExactly(10L, 12L, 14L);
    assertThat((Message) writer.read(Kind.NO_BATCH))
        .returns(Kind.NO_BATCH, Message::kind)
        .returns(new Place(1, 2), Message::place)
        .returns(0L, Message::size);
  }

  @Test
  void chunkInParts() throws Exception {
    List<Message> joined =
        Parts.join(List.of(stored("chunk-part-0"), stored("chunk-part-1"), stored("chunk-part-2")));
    assertThat(joined).hasSize(1);
    assertIsTheChunk(ChunkMessage.of(joined.get(0)));
  }

  /** A stored seal can be met only while these two are computed as they were. */
  @Test
  void digestAndPartitionOfAChunk() {
    Tally tally = Tally.EMPTY;
    for (String text : List.of("123456789", "a,b\n")) {
      tally = tally.plus(ChunkStamp.of(Samples.chunk(text.getBytes(UTF_8))));
    }
    assertThat(Long.toHexString(tally.digest())).isEqualTo("cf01f609071584cf");
    assertThat(new Place(1, 4_000_000_002L).partition(Samples.ATTEMPT, 7)).isEqualTo(4);
  }
}

package io.pgchute.core.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.batch.ChunkStamp;
import io.pgchute.core.input.Content;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Invariant 1, whole or nothing: only exactly the sealed chunks pass. */
class AccountTest {
  private static final int STREAMS = 3;

  private enum Mishap {
    LOST,
    REPEATED,
    OTHER_BYTES,
    OTHER_SIZE,
    OTHER_RECORDS,
    SWAPPED_AND_RENUMBERED,
    ONE_MORE,
    UNLISTED_STREAM
  }

  /** The last stream has no chunks, and the others at least two. */
  private static List<ChunkStamp> chunks(Random random) {
    List<ChunkStamp> chunks = new ArrayList<>();
    for (int stream = 0; stream < STREAMS - 1; stream++) {
      for (int sequence = 0, count = 2 + random.nextInt(5); sequence < count; sequence++) {
        chunks.add(new ChunkStamp(stream, sequence, 100, 10, random.nextInt()));
      }
    }
    return chunks;
  }

  private static Manifest seal(List<ChunkStamp> chunks) {
    Tally[] tallies = Collections.nCopies(STREAMS, Tally.EMPTY).toArray(Tally[]::new);
    chunks.forEach(chunk -> tallies[chunk.stream()] = tallies[chunk.stream()].plus(chunk));
    return new Manifest(
        IntStream.range(0, STREAMS)
            .mapToObj(
                i -> new StreamSummary("f" + i, tallies[i], new Content(9, "h"), 1, List.of()))
            .toList(),
        null);
  }

  private static Account write(List<ChunkStamp> chunks, Manifest manifest) {
    Account account = new Account();
    chunks.forEach(chunk -> account.take(chunk, chunk.records() - 3, 2, 1));
    account.verify(manifest);
    return account;
  }

  private static LoadException refusal(List<ChunkStamp> chunks, Manifest manifest) {
    return catchThrowableOfType(LoadException.class, () -> write(chunks, manifest));
  }

  private static Manifest stored(Manifest manifest) {
    return Manifest.fromJson(JsonObject.parse(manifest.toJson().toString()));
  }

  private static void suffer(Mishap mishap, List<ChunkStamp> chunks, int at) {
    ChunkStamp one = chunks.get(at);
    int stream = one.stream();
    long sequence = one.sequence();
    switch (mishap) {
      case LOST -> chunks.remove(at);
      case REPEATED -> chunks.add(at, one);
      case OTHER_BYTES ->
          chunks.set(at, new ChunkStamp(stream, sequence, 100, 10, one.checksum() ^ 1 << at));
      case OTHER_SIZE -> chunks.set(at, new ChunkStamp(stream, sequence, 99, 10, one.checksum()));
      case OTHER_RECORDS ->
          chunks.set(at, new ChunkStamp(stream, sequence, 100, 9, one.checksum()));
      case SWAPPED_AND_RENUMBERED -> {
        int first = chunks.get(0).checksum();
        chunks.set(0, new ChunkStamp(0, 0, 100, 10, chunks.get(1).checksum()));
        chunks.set(1, new ChunkStamp(0, 1, 100, 10, first));
      }
      case ONE_MORE -> chunks.add(new ChunkStamp(STREAMS - 1, 0, 100, 10, 0));
      case UNLISTED_STREAM -> chunks.add(new ChunkStamp(STREAMS, 0, 100, 10, 0));
    }
  }

  @Test
  void sealedChunksPassAndAreCounted() {
    for (int seed = 0; seed < 200; seed++) {
      List<ChunkStamp> chunks = chunks(new Random(seed));
      assertThat(stored(seal(chunks))).isEqualTo(seal(chunks));

      Account account = write(chunks, seal(chunks));

      assertThat(List.of(account.rows(), account.skipped(), account.bytes()))
          .containsExactly(7L * chunks.size(), 2L * chunks.size(), 100L * chunks.size());
      assertThat(account.hasRows(0)).isTrue();
      assertThat(account.hasRows(STREAMS - 1)).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyOtherChunksAreRefused(Mishap mishap) {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<ChunkStamp> chunks = chunks(random);
      Manifest manifest = seal(chunks);

      suffer(mishap, chunks, random.nextInt(chunks.size()));

      assertThat(refusal(chunks, manifest))
          .as("seed %d", seed)
          .returns(ErrorCode.INCOMPLETE, LoadException::code);
    }
  }

  @Test
  void recordThatIsNeitherRowNorBlankNorHeaderIsRefused() {
    ChunkStamp chunk = new ChunkStamp(0, 0, 100, 10, 0);
    assertThat(catchThrowableOfType(LoadException.class, () -> new Account().take(chunk, 7, 1, 1)))
        .hasMessageContaining("do not add up");
  }

  @Test
  void inputThatWasNotReadToItsEndIsRefused() {
    StreamSummary cut = new StreamSummary("cut.gz", Tally.EMPTY, null, 0, List.of());
    Problem fault = Problem.of(ErrorCode.BAD_INPUT, "It ends early.").inFile("cut.gz").atLine(4);

    assertThat(refusal(List.of(), stored(new Manifest(List.of(cut), fault))).problem())
        .isEqualTo(fault);
    assertThat(refusal(List.of(), stored(new Manifest(List.of(cut), null))).code())
        .isEqualTo(ErrorCode.INCOMPLETE);
  }

  /** A load that seemed to meet an outage would run for ever, and keep its table's turn. */
  @ParameterizedTest
  @EnumSource
  void faultInAStoredSealIsAlwaysTheInputs(ErrorCode claimed) {
    Manifest manifest = stored(new Manifest(List.of(), Problem.of(claimed, "Why.")));
    assertThat(refusal(List.of(), manifest).problem())
        .isEqualTo(Problem.of(ErrorCode.BAD_INPUT, "Why."));
  }
}

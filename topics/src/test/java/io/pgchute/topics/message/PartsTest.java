package io.pgchute.topics.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartsTest {
  private static final int KAFKA_LIMIT = 1_041_000;

  private static byte[] noise(long seed, int size) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  private static Message message(byte[] body) {
    return new Message(
        Kind.CHUNK, Samples.LOAD, Samples.ATTEMPT, new Place(0, 1), List.of(ByteBuffer.wrap(body)));
  }

  private static List<String> joined(List<byte[]> values) throws UnreadableMessage {
    return Parts.join(values).stream().map(m -> new String(Parts.bytes(m.body()), UTF_8)).toList();
  }

  private static List<byte[]> cut(String text, long send) {
    return Parts.cut(message(text.getBytes(UTF_8)), 2, send);
  }

  @ParameterizedTest
  @CsvSource({"0,1", "1,1", "999999,1", "1000000,1", "1000001,2", "2000000,2", "2000001,3"})
  void bodyOfAnySizeFitsTheBrokersLimitAndComesBack(int size, int parts) throws Exception {
    byte[] body = noise(size, size);

    List<byte[]> values = Parts.of(message(body));

    assertThat(values).hasSize(parts).allMatch(value -> value.length < KAFKA_LIMIT);
    assertThat(Parts.join(values))
        .singleElement()
        .matches(whole -> Arrays.equals(Parts.bytes(whole.body()), body));
  }

  @Test
  void chunkAndBatchComeBackWhereverTheyAreCut() throws Exception {
    byte[] data = noise(1, 300);
    List<ByteBuffer> rows =
        List.of(ByteBuffer.wrap(data, 0, 7), ByteBuffer.allocate(0), ByteBuffer.wrap(data, 7, 293));
    for (int size = 1; size < 1000; size++) {
      Message chunk = Parts.join(Parts.cut(Samples.chunkMessage(data), size, 5)).get(0);
      Message batch = Parts.join(Parts.cut(Samples.batchMessage(rows, null), size, 5)).get(0);

      assertThat(ChunkMessage.of(chunk).chunk()).isEqualTo(Samples.chunk(data));
      assertThat(Parts.bytes(BatchMessage.of(batch).batch().data())).isEqualTo(data);
      assertThat(BatchMessage.of(batch).batch().lines().lineOf(2)).isEqualTo(14);
    }
  }

  @Test
  void twoSendingsOfOneMessageNeverMix() throws Exception {
    Message message = message(noise(2, Message.PART_BYTES + 1));
    assertThat(Parts.join(List.of(Parts.of(message).get(0), Parts.of(message).get(1)))).isEmpty();
  }

  @Test
  void interleavedAndRepeatedPartsGiveEachMessageOnce() throws Exception {
    List<byte[]> a = cut("aabbcc", 1);
    List<byte[]> b = cut("xxyy", 2);
    assertThat(
            joined(
                List.of(
                    a.get(0), b.get(0), a.get(0), a.get(1), a.get(1), b.get(1), a.get(2),
                    a.get(2))))
        .containsExactly("xxyy", "aabbcc");
  }

  @Test
  void partsInAnyOrderGiveAWholeMessageOrNone() throws Exception {
    List<byte[]> all = new ArrayList<>(cut("aabbcc", 1));
    all.addAll(cut("xxyyzz", 2));
    List<String> seen = new ArrayList<>();
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      seen.addAll(joined(random.ints(12, 0, all.size()).mapToObj(all::get).toList()));
    }
    assertThat(seen).containsOnly("aabbcc", "xxyyzz");
  }

  @Test
  void unfinishedMessagesDoNotPileUp() throws Exception {
    List<byte[]> values = new ArrayList<>();
    IntStream.range(10, 100).forEach(send -> values.add(cut("no" + send, send).get(0)));
    IntStream.range(10, 100).forEach(send -> values.add(cut("no" + send, send).get(1)));
    assertThat(joined(values)).containsExactly("no96", "no97", "no98", "no99");
  }

  /** An outcome that the broker refused would be sent for ever, and hold up its table. */
  @Test
  void outcomeFitsOneRecordWhateverItQuotes() throws Exception {
    String huge = "\0".repeat(200_000);
    List<String> many = Collections.nCopies(2000, "\0".repeat(300));
    Problem error = new Problem(ErrorCode.BAD_INPUT, huge, huge, 3L, huge);
    LoadResult result =
        LoadResult.without(Samples.LOAD, LoadState.FAILED, huge, many, error).withNotes(many);

    byte[] value = new Status.Outcome("east", result).toBytes();

    assertThat(value.length).isLessThan(KAFKA_LIMIT);
    LoadResult read = ((Status.Outcome) Samples.read(Kind.OUTCOME, value)).result();
    assertThat(read.state()).isEqualTo(LoadState.FAILED);
    assertThat(read.error()).returns(ErrorCode.BAD_INPUT, Problem::code).returns(3L, Problem::line);
    assertThat(read.notes()).last().asString().contains("The ledger has all of it");
  }
}

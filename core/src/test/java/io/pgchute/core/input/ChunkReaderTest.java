package io.pgchute.core.input;

import static io.pgchute.core.input.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkReaderTest {
  @Test
  void lineThatLooksLikeARowInsideQuotesIsPartOfTheValue() {
    assertThat(read("id,v\n1,\"top\n2,decoy\nsaid \"\"hi\"\"\"\n3,end\n").records())
        .containsExactly("1:id|v", "2:1|<top\n2,decoy\nsaid \"hi\">", "5:3|end");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,v\n1,a\n2,b",
        "id,v\r1,a\r2,b\r",
        "id,v\r\n1,a\r\n2,b\r\n",
        "id,v\r\n1,a\n2,b\r"
      })
  void anyLineEndOrNoneEndsARecord(String text) {
    assertThat(read(text).records()).containsExactly("1:id|v", "2:1|a", "3:2|b");
  }

  @Test
  void endOfDataMarkerOfCopyIsAValue() {
    assertThat(read("v\nfirst\n\\.\n\"\\.\"\nlast\n").records())
        .containsExactly("1:v", "2:first", "3:\\.", "4:<\\.>", "5:last");
  }

  @Test
  void nulStaysInItsField() {
    assertThat(read("id,v\n1,ab\0cd\n2,fine\n").records())
        .containsExactly("1:id|v", "2:1|ab\0cd", "3:2|fine");
  }

  @Test
  void emptyAndQuotedEmptyFieldsDiffer() {
    assertThat(read("id,v\n1,\n2,\"\"\n3,NULL\n4,\" \"\n").records())
        .containsExactly("1:id|v", "2:1|", "3:2|<>", "4:3|NULL", "5:4|< >");
  }

  @Test
  void quoteInsideAnUnquotedFieldIsData() {
    assertThat(read("id\tv\n1\t3\" nail\n2\tbolt\n3\t5\" nail\n").records())
        .containsExactly("1:id|v", "2:1|3\" nail", "3:2|bolt", "4:3|5\" nail");
  }

  @Test
  void unclosedQuoteFailsAtItsOwnLineAfterTheRecordsBeforeIt() {
    Inputs.Read read = read("id;v\n1;\"a\nb\"\n2;\"open\n3;c\n");

    assertThat(read.records()).containsExactly("1:id|v", "2:1|<a\nb>");
    assertThat(read.fault().describe()).startsWith("in.csv:4:").contains("never closes");
  }

  @Test
  void unclosedQuoteInAnEndlessInputIsGivenUpAtTheLimit() {
    long[] served = {0};
    InputStream endless =
        new BulkStream() {
          @Override
          int readSome(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) '\n');
            served[0] += length;
            return length;
          }
        };

    Inputs.Read read =
        read(after("id,v\n1,\"open", endless), Inputs.spec("max-record-size", "2MiB"));

    assertThat(read.fault().describe())
        .startsWith("in.csv:2:")
        .contains("does not close within 2097152 bytes", "--max-record-size");
    assertThat(served[0]).isLessThan(3 << 20);
  }

  @Test
  void fieldOfFiveMegabytesIsOneRecordAndTheHeadStaysSmall() {
    String large = "ab\n;".repeat(1_250_000);

    Inputs.Read read = read(stream("1;\"" + large + "\"\n2;b\n"), LoadSpec.EMPTY);

    assertThat(read.records()).containsExactly("1:1|<" + large + ">", "1250002:2|b");
    assertThat(read.head().firstRecord().get(1)).hasSizeLessThan(300);
    assertThat(StreamHead.fromJson(read.head().toJson())).isEqualTo(read.head());
  }

  @Test
  void emptyInputHasNoRecordAndNoFault() {
    Inputs.Read read = read("");

    assertThat(read.rows()).isEmpty();
    assertThat(read.head().firstRecord()).isEmpty();
    assertThat(read.fault()).isNull();
  }

  @Test
  void failedReadIsNeverTakenForTheEnd() {
    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("Input/output error");
          }
        };

    Inputs.Read read = read(after("id,v\n1,a\n2,ha", broken), LoadSpec.EMPTY);

    assertThat(read.records()).containsExactly("1:id|v", "2:1|a");
    assertThat(read.fault().message()).isEqualTo("It cannot be read: Input/output error.");
  }

  @Test
  void fileThatGrowsWhileItIsReadFails(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "id,v\n1,a\n");
    try (ChunkReader reader = ChunkReader.open(FileSource.of(file, "a.csv"), 0, LoadSpec.EMPTY)) {
      assertThat(reader.next().records()).isEqualTo(2);
      Files.writeString(file, "2,b\n", StandardOpenOption.APPEND);

      assertThatThrownBy(reader::next)
          .isInstanceOfSatisfying(
              LoadException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INPUT_CHANGED));
    }
  }

  @Test
  void contradictoryOptionsAreWrongUsage() {
    assertThatThrownBy(() -> read("a", "delimiter", "'", "quote", "'"))
        .hasMessageContaining("--delimiter and --quote must be different");
    assertThatThrownBy(() -> read("a", "quote", "none", "escape", "\\"))
        .hasMessageContaining("not with --quote none");
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(Inputs.bytes(text));
  }

  private static InputStream after(String start, InputStream rest) {
    return new SequenceInputStream(stream(start), rest);
  }
}

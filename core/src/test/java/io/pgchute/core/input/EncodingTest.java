package io.pgchute.core.input;

import static io.pgchute.core.input.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void unicodeIsToldWithOrWithoutAMarkWhichIsNoPartOfAField(String name) {
    for (String mark : new String[] {"", "\uFEFF", "\uFEFF\uFEFF"}) {
      byte[] data = (mark + "\"id\",\"v\"\n1,é😀\n").getBytes(Charset.forName(name));

      assertThat(read(data).records()).containsExactly("1:<id>|<v>", "2:1|é😀");
      assertThat(read(data, "encoding", name).records()).isEqualTo(read(data).records());
    }
  }

  @Test
  void markBeforeARowOfDataIsDropped() {
    assertThat(read("\357\273\2771,a\n").records()).containsExactly("1:1|a");
  }

  /** The second byte of 表 is a backslash in Shift_JIS, and that of ポ a vertical bar. */
  @ParameterizedTest
  @CsvSource({
    "windows-1252, café € 5",
    "Shift_JIS, 表ポ",
    "ISO-2022-JP, 表ポ",
    "GB18030, 岗😀",
    "IBM037, café",
    "UTF-16, 😀"
  })
  void namedEncodingIsDecodedBeforeSplittingAcrossEveryBuffer(String name, String value) {
    byte[] data = ("1|" + value + "\r\n").repeat(12_000).getBytes(Charset.forName(name));

    assertThat(read(data, "encoding", name).records())
        .hasSize(12_000)
        .allMatch(record -> record.endsWith(":1|" + value));
  }

  @Test
  void malformedTextFailsAtTheLineOfItsRecord() {
    Inputs.Read read = read("id,v\n1,a\n2,\"b\n\201\"\n3,c\n", "encoding", "windows-1252");

    assertThat(read.records()).containsExactly("1:id|v", "2:1|a");
    assertThat(read.fault().describe()).startsWith("in.csv:3:").contains("not valid windows-1252");
  }

  @Test
  void halfACharacterAtTheEndFails() {
    assertThat(read("\377\376a\0\n\0b").fault().describe()).startsWith("in.csv:2:");
  }

  @Test
  void markThatContradictsTheOptionFails() {
    assertThat(
            read("id\n".getBytes(StandardCharsets.UTF_16), "encoding", "latin1").fault().message())
        .contains("byte order mark says UTF-16BE", "--encoding says ISO-8859-1");
  }

  @Test
  void binaryFilesAreRefusedByName() {
    assertThat(read("PAR1\025\004\025x").fault().message()).contains("Parquet");
    assertThat(read("\320\317\021\340\241\261").fault().message()).contains("Excel");
    assertThat(read("%PDF-1.7\n").fault().message()).contains("PDF");
    assertThat(read("BZh91AY&SYx").fault().message()).contains("bzip2");
    byte[] noise = new byte[5000];
    new Random(5).nextBytes(noise);
    assertThat(read(noise).fault().message()).contains("It is binary");
  }

  @Test
  void textThatStartsLikeABinaryFileIsText() {
    assertThat(read("PAR1,PK\n1,2\n").records()).containsExactly("1:PAR1|PK", "2:1|2");
    assertThat(read("PK,v\n1,a\0\0\0\0\0\0\0\0\0\0\n").fault()).isNull();
  }

  @Test
  void japaneseWindowsTextIsNamedAsItsUsersNameIt() {
    byte[] text = "1|①髙\n".getBytes(Charset.forName("windows-31j"));

    assertThat(read(text, "encoding", "Shift_JIS").fault().message()).contains("cp932");
    assertThat(read(text, "encoding", "cp932").head().firstRecord()).containsExactly("1", "①髙");
  }
}

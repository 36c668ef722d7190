package io.pgchute.core.input;

import static io.pgchute.core.input.AnyFormat.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.pgchute.core.format.CopyBinary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What holds for each format: compression, encodings, skipping and the limit on a record. */
class EveryFormatTest {
  /** In Shift JIS, 表 ends with the byte of a backslash, and ポ with that of a vertical bar. */
  static final List<Sample> TEXTS =
      List.of(
          new Sample("表|ポ\nポ表|\\N\n"),
          new Sample("表 ポ\nポ表\n", "layout", "a:2,b:1"),
          new Sample("{\"a\":\"表\",\"b\":\"ポ\"}\n{\"a\":\"ポ表\"}\n"));

  record Sample(String text, String... options) {
    AnyFormat.Read read(byte[] bytes, String... more) {
      return AnyFormat.read(
          "in", bytes, Stream.of(options, more).flatMap(Stream::of).toArray(String[]::new));
    }
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void textReadsTheSameInAnyEncodingAndWithAnyLineEnd(Sample sample) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      String text = sample.text().replace("\n", lineEnd);
      for (String marked : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
        assertThat(sample.read(("\ufeff" + text).getBytes(Charset.forName(marked))).records())
            .containsExactly("1:表|ポ", "2:ポ表|∅");
      }
      assertThat(sample.read(text.getBytes(Charset.forName("sjis")), "encoding", "sjis").records())
          .containsExactly("1:表|ポ", "2:ポ表|∅");
    }
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void skippedLinesCount(Sample sample) {
    assertThat(sample.read(("a title\\\n" + sample.text()).getBytes(UTF_8), "skip", "1").records())
        .containsExactly("2:表|ポ", "3:ポ表|∅");
  }

  @Test
  void compressionChangesNothing() throws IOException {
    for (Sample sample : TEXTS) {
      assertSameWhenCompressed(sample, sample.text().getBytes(UTF_8));
    }
    assertSameWhenCompressed(new Sample(""), Inputs.bytes(CopyBinaryTest.FILE));
    assertSameWhenCompressed(new Sample("", "layout", "a:SHORT"), new byte[] {1, 0, 2, 0});
  }

  @Test
  void endlessRecordIsRefusedAtTheLimit() {
    String hugeField = CopyBinary.SIGNATURE + "\0".repeat(8) + "\0\1\177\0\0\0";
    for (Sample sample :
        List.of(
            new Sample("", "format", "text"),
            new Sample("", "layout", "a:1"),
            new Sample("", "layout", "a:1", "stride", "1GiB"),
            new Sample("{\"a\":\""),
            new Sample(hugeField))) {
      InputStream endless =
          new InputStream() {
            @Override
            public int read() {
              return 'x';
            }
          };
      InputStream in =
          new SequenceInputStream(new ByteArrayInputStream(Inputs.bytes(sample.text())), endless);

      assertThat(
              read(
                      "in",
                      in,
                      Inputs.spec(sample.options())
                          .overriddenBy(Inputs.spec("max-record-size", "1MiB")))
                  .fault())
          .contains("in:1:", "--max-record-size");
    }
  }

  private static void assertSameWhenCompressed(Sample sample, byte[] plain) throws IOException {
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(gzip)) {
      out.write(plain);
    }
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("in"));
      out.write(plain);
    }
    AnyFormat.Read expected = sample.read(plain);
    assertThat(expected.records()).hasSize(2);
    for (byte[] packed : List.of(gzip.toByteArray(), zip.toByteArray(), Zstd.compress(plain))) {
      assertThat(sample.read(packed)).isEqualTo(expected);
    }
  }
}

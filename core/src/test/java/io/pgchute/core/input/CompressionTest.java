package io.pgchute.core.input;

import static io.pgchute.core.input.Inputs.bytes;
import static io.pgchute.core.input.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.pgchute.core.spec.LoadSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
  private static final String TEXT = "id,v\n1,a\n2,b\n";

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd"})
  void joinedMembersAreAllReadFromASlowPipe(String format) throws IOException {
    byte[] data = join(pack(format, "id,v\n1,a\n2,"), pack(format, ""), pack(format, "b\n"));

    assertThat(read(data)).isEqualTo(read(TEXT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd"})
  void cutInsideAnyMemberFails(String format) throws IOException {
    byte[] first = pack(format, TEXT);
    byte[] data = join(first, pack(format, "3,c\n"));
    for (int length = 4; length < data.length; length++) {
      if (length != first.length) {
        assertThat(read(Arrays.copyOf(data, length)).fault()).as("%d bytes", length).isNotNull();
      }
    }
    assertThat(read(Arrays.copyOf(data, data.length - 4)).fault().message()).contains("cut short");
  }

  @Test
  void zstdWindowThatWouldTakeTooMuchMemoryIsRefused() throws IOException {
    byte[] data = pack("zstd", TEXT);
    data[5] = (byte) ((28 - 10) << 3); // The frame's window descriptor: 2 to the 28th.

    assertThat(read(data).fault().message()).contains("window is larger than 128 MiB");
  }

  @Test
  void zipThatIsCutAnywhereFails() throws IOException {
    byte[] data = zip("a.csv");
    for (int length = 4; length < data.length; length++) {
      assertThat(read(Arrays.copyOf(data, length)).fault()).as("%d bytes", length).isNotNull();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd", "zip"})
  void damageNeverChangesARecordUnnoticed(String format) throws IOException {
    byte[] data = pack(format, TEXT);
    int noticed = 0;
    for (int at = 4; at < data.length; at++) {
      byte[] damaged = data.clone();
      damaged[at] ^= 4;
      Inputs.Read read = read(damaged);
      if (read.fault() == null) {
        assertThat(read).as("byte %d", at).isEqualTo(read(TEXT));
      } else {
        noticed++;
      }
    }
    assertThat(noticed).isGreaterThan(TEXT.length());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "zstd"})
  void textAfterTheLastMemberFails(String format) throws IOException {
    assertThat(read(join(pack(format, TEXT), bytes("3,c\n4,d\n"))).fault().message())
        .contains(format + " data is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "gzip", "zstd", "zip"})
  void contentIsAllTheDecompressedBytesHoweverFewWereSplit(String format) throws Exception {
    String text = "\357\273\277Title\n\nid,v\n" + "1,a\n".repeat(100_000);
    byte[] data = pack(format, text);
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes(text));
    Source source = Inputs.source(new ByteArrayInputStream(data));

    try (ChunkReader reader = ChunkReader.open(source, 0, Inputs.spec("chunk-size", "100"))) {
      assertThat(reader.content())
          .isEqualTo(new Content(text.length(), HexFormat.of().formatHex(hash)));
      assertThat(reader.bytesRead()).isEqualTo(data.length);
    }
  }

  @Test
  void zipMayHoldFoldersAndWhatMacOsAddsButOnlyOneFile() throws IOException {
    assertThat(read(zip("d/", "d/mimetypes.csv", "__MACOSX/d/._a.csv"))).isEqualTo(read(TEXT));
    assertThat(read(zip("a.csv", "b.csv")).fault().message())
        .contains("more than one file", "a.csv", "b.csv");
    assertThat(read(zip()).fault().message()).contains("holds no file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"})
  void spreadsheetIsRefused(String firstPart) throws IOException {
    assertThat(read(zip(firstPart, "other.xml")).fault().message())
        .contains("spreadsheet", "Save it as CSV");
  }

  @Test
  void plainTextLoadsNoCompressionClass() throws Exception {
    List<String> loaded = new ArrayList<>();
    URL[] path = {location(ChunkReader.class), location(getClass())};
    try (URLClassLoader loader =
        new URLClassLoader(path, getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            loaded.add(name);
            return name.startsWith("io.pgchute.")
                ? findClass(name)
                : super.loadClass(name, resolve);
          }
        }) {
      Object read = loader.loadClass(PlainRead.class.getName()).getConstructor().newInstance();
      assertThat(((Callable<?>) read).call()).isEqualTo(3);
    }

    assertThat(loaded)
        .contains(Chunker.class.getName())
        .noneMatch(
            name -> name.matches("org\\.apache\\..*|com\\.github\\.luben\\..*|.*Inflater.*"));
  }

  /** Runs in a class loader of its own. */
  public static final class PlainRead implements Callable<Integer> {
    @Override
    public Integer call() {
      return read(new ByteArrayInputStream(bytes(TEXT)), LoadSpec.EMPTY).rows().size();
    }
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  private static byte[] pack(String format, String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (format) {
          case "gzip" -> new GZIPOutputStream(packed);
          case "zstd" -> new ZstdOutputStream(packed).setChecksum(true);
          case "zip" -> new ZipOutputStream(packed);
          default -> packed;
        }) {
      if (out instanceof ZipOutputStream zip) {
        zip.putNextEntry(new ZipEntry("a.csv"));
      }
      out.write(bytes(text));
    }
    return packed.toByteArray();
  }

  private static byte[] zip(String... names) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(packed)) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(bytes(name.endsWith("/") ? "" : TEXT));
      }
    }
    return packed.toByteArray();
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}

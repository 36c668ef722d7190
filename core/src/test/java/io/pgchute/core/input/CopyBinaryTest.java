package io.pgchute.core.input;

import static io.pgchute.core.input.AnyFormat.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.CopyBinary;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The frame of a COPY binary file. */
class CopyBinaryTest {
  private static final String HEADER = CopyBinary.SIGNATURE + "\0\0\0\0\0\0\0\0";
  private static final String ROWS = "\0\2\0\0\0\2\r\n\377\377\377\377" + "\0\2\0\0\0\0\0\0\0\1b";
  private static final String TRAILER = "\377\377";

  static final String FILE = HEADER + ROWS + TRAILER;

  @Test
  void rowsAreNumberedAndSkippedByNumber() {
    assertThat(read(FILE).records()).containsExactly("1:\r\n|∅", "2:|b");
    assertThat(read(FILE, "skip", "1").records()).containsExactly("2:|b");
    for (AnyFormat.Read empty : List.of(read(FILE, "skip", "9"), read(HEADER + TRAILER))) {
      assertThat(empty.records()).isEmpty();
      assertThat(empty.fault()).isEmpty();
    }
  }

  @Test
  void extensionAndHarmlessFlagsArePassedOver() {
    AnyFormat.Read read =
        read(CopyBinary.SIGNATURE + "\0\0\377\1\0\0\0\3\377\377x" + ROWS + TRAILER);
    assertThat(read.records()).hasSize(2);
    assertThat(read.fault()).isEmpty();
  }

  @Test
  void headerThatCopyRefusesIsRefused() {
    assertThat(read(CopyBinary.SIGNATURE + "\0\1\0\0\0\0\0\0").fault()).contains("OIDs");
    assertThat(read(CopyBinary.SIGNATURE + "\0\2\0\0\0\0\0\0").fault()).contains("flags");
    assertThat(read(CopyBinary.SIGNATURE + "\0\0\0\0\377\0\0\0").fault()).contains("damaged");
    assertThat(read(FILE.replace("\377\r\n", "\377\n"), "format", "binary").fault())
        .contains("text mode");
    assertThat(read("1,a\n", "format", "binary").fault()).contains("signature");
    assertThat(read(FILE, "format", "csv").fault()).contains("--format binary");
  }

  @Test
  void fileThatIsCutAnywhereIsRefused() {
    for (int length = 0; length < FILE.length(); length++) {
      assertThat(read(FILE.substring(0, length), "format", "binary").fault()).contains("cut short");
    }
  }

  @Test
  void dataAfterTheTrailerIsRefused() {
    assertThat(read(FILE + FILE).fault()).contains("in:3:", "follows the trailer");
    assertThat(read(FILE + "\n").fault()).contains("follows the trailer");
  }

  @Test
  void damagedRowComesAfterThoseBeforeIt() {
    for (String damage : List.of("\377\376", "\0\2\377\377\377\376")) {
      AnyFormat.Read read = read(HEADER + ROWS + damage + ROWS + TRAILER);
      assertThat(read.records()).hasSize(2);
      assertThat(read.fault()).contains("in:3:", "negative");
    }
    assertThat(read(HEADER + ROWS + "\0\0" + TRAILER).records().get(2))
        .contains("3!", "0 instead of 2");
  }
}

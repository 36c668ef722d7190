package io.pgchute.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RawNamesTest {
  // Pieces of valid, overlong, cut and surrogate sequences, and what a URI gives a meaning.
  private static final byte[] BYTES =
      HexFormat.of().parseHex("41252b203f230a5cc3a9edb280f09f98c0ff");

  @Test
  void anyBytesSurviveAPathAndTheStoredForm() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      byte[] bytes = new byte[1 + random.nextInt(8)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = BYTES[random.nextInt(BYTES.length)];
      }
      String escapes = HexFormat.of().withUpperCase().withPrefix("%").formatHex(bytes);

      String name = RawNames.unescaped(escapes);

      assertThat(RawNames.escaped(name)).isEqualTo(escapes.replace("%41", "A"));
      assertThat(RawNames.byteCount(name)).isEqualTo(bytes.length);
      assertThat(RawNames.of(RawNames.resolve(Path.of("inbox"), name))).isEqualTo(name);
    }
  }
}

package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rounding is checked against the JDK's too, which is quick enough for far more values. */
class FloatFormatTest {
  private final Texts texts = new Texts();

  @ParameterizedTest
  @CsvSource({"SINGLE,37", "DOUBLE,307"})
  void digitsOfEveryMagnitudeRoundToTheNearest(FloatFormat format, int max) {
    check(
        format,
        () -> texts.between(1, 9) + "." + texts.digits(0, 18) + "e" + texts.between(-max, max));
  }

  /** Small exponents give ties and floats that 19 digits spell exactly. */
  @ParameterizedTest
  @CsvSource({"SINGLE,24,-20,40", "SINGLE,24,-140,95", "DOUBLE,53,-8,14", "DOUBLE,53,-1060,960"})
  void halfwayPointsAndTheirNeighboursRoundToTheNearest(
      FloatFormat format, int bits, int minExponent, int maxExponent) {
    check(
        format,
        () -> {
          long halves = (texts.random.nextLong() | Long.MIN_VALUE) >>> (63 - bits);
          BigDecimal unit =
              new BigDecimal(Math.scalb(1.0, texts.between(minExponent, maxExponent)));
          RoundingMode side = RoundingMode.valueOf(texts.oneOf("UP|DOWN"));
          return unit.multiply(BigDecimal.valueOf(halves))
              .round(new MathContext(texts.between(16, 19), side))
              .toString();
        });
  }

  private void check(FloatFormat format, Supplier<String> maker) {
    assertThat(texts.many(10_000, maker).stream().filter(text -> !isRight(format, text))).isEmpty();
  }

  private static boolean isRight(FloatFormat format, String text) {
    RowBuffer out = new RowBuffer(12);
    boolean taken = new FloatEncoder(format).encode(text.getBytes(UTF_8), 0, text.length(), out);
    ByteBuffer field = ByteBuffer.wrap(out.array());
    return taken
        && (format == FloatFormat.SINGLE
            ? field.getFloat(4) == Float.parseFloat(text)
            : field.getDouble(4) == Double.parseDouble(text));
  }
}

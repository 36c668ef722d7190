package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY, for numbers and booleans. */
class NumberEncodersTest extends AgainstCopy {
  private static final String SLIPS = "0159+-.,eEdfx_ /:\t\0é";
  private static final String ODD =
      "| |+|-|.|-.|+.5|5.|-0|-0.0|+0|00|1 | 1|1_000|0x1F|0o17|0b1|1e3|1E+3|1e|1e-|e1|.e1|1d|1f|0x1p3"
          + "|NaN|nan|inf|-inf|Infinity|-Infinity|+infinity|١٢|1,5|1,000|--1|1.2.3|1e400|1e-400"
          + "|0e999|1e39|1e-46|1e-40|4.9e-324|3.4028235e38|3.4028236e38|1.7976931348623159e308"
          + "|00000000000000000000000001|9999999999999999999|18446744073709551617|4294967297";

  @ParameterizedTest
  @CsvSource({"smallint,16", "integer,32", "bigint,64"})
  void integersEqualCopy(String type, int bits) throws SQLException {
    Oracle.Column column = oracle.column(type);
    check(
        column,
        texts.many(
            200,
            () -> texts.oneOf("|-|+") + (texts.random.nextLong() >>> texts.between(65 - bits, 63))),
        SLIPS,
        ODD);
    BigInteger limit = BigInteger.TWO.pow(bits - 1);
    column.assertFast(List.of("-" + limit, limit.subtract(BigInteger.ONE).toString()));
    column.assertSameAsCopy(
        List.of(
            "-" + limit,
            "" + limit,
            "-" + limit.add(BigInteger.ONE),
            "" + limit.subtract(BigInteger.ONE)));
  }

  @ParameterizedTest
  @CsvSource({"real,26", "double precision,296"})
  void floatsEqualCopy(String type, int maxExponent) throws SQLException {
    List<String> usual =
        texts.many(
            400,
            () ->
                texts.oneOf("|-|+")
                    + texts.digits(1, 9)
                    + texts.oneOf("|." + texts.digits(0, 10))
                    + texts.oneOf("|" + texts.oneOf("e|E-|e+") + texts.between(0, maxExponent)));
    check(oracle.column(type), usual, SLIPS, ODD);
  }

  @Test
  void realsNextToAHalfwayPointAreRoundedOnce() throws SQLException {
    List<String> near =
        texts.many(
            500,
            () -> {
              float value = Math.scalb(1 + texts.random.nextFloat(), texts.between(-100, 100));
              BigDecimal halfway = new BigDecimal((double) value + Math.ulp(value) / 2.0);
              RoundingMode side = RoundingMode.valueOf(texts.oneOf("UP|DOWN"));
              return halfway.round(new MathContext(19, side)).toString();
            });
    Oracle.Column column = oracle.column("real");
    column.assertFast(near);
    column.assertSameAsCopy(near);
  }

  @ParameterizedTest
  @CsvSource({"15,2", "6,2", "10,6", "4,4", "3,0", "9,1", "38,10"})
  void numericsWithAScaleEqualCopy(int precision, int scale) throws SQLException {
    Oracle.Column column = oracle.column("numeric(" + precision + "," + scale + ")");
    int whole = precision - scale;
    check(column, texts.many(150, () -> decimal(whole, scale)), SLIPS, ODD);
    List<String> edges = new ArrayList<>(texts.many(150, () -> decimal(whole + 1, scale + 3)));
    for (String rest : Texts.split("|4|49999|5|50|9")) {
      edges.add("9".repeat(whole) + "." + "9".repeat(scale) + rest);
      edges.add("-0" + "9".repeat(whole) + "." + "9".repeat(scale) + rest);
      edges.add("-0." + "0".repeat(scale) + rest);
    }
    column.assertSameAsCopy(edges);
  }

  @Test
  void numericsWithNoScaleKeepTheirOwn() throws SQLException {
    String huge = "|" + "7".repeat(1000) + "|" + "7".repeat(140_000) + "|0." + "3".repeat(17_000);
    int[] length = {0};
    List<String> usual = texts.many(400, () -> decimal(length[0]++ % 30, length[0] % 13));
    check(oracle.column("numeric"), usual, SLIPS, ODD + huge);
  }

  @ParameterizedTest
  @ValueSource(strings = {"numeric(5,-2)", "numeric(2,5)"})
  void scalesOutsideThePrecisionEqualCopy(String type) throws SQLException {
    oracle
        .column(type)
        .assertSameAsCopy(Texts.split("0|12345|9999949|9999950|0.00099|0.000995|0.001|0.5"));
  }

  @Test
  void numericsAreRoundedAndOverflowAfterRounding() throws SQLException {
    assertThat(oracle.column("numeric(10,6)").stored("7.654321", "0.000031", "NaN"))
        .containsExactly("7.654321", "0.000031", "NaN");
    assertThat(oracle.column("numeric").stored("1.50", "1e3", "-Infinity"))
        .containsExactly("1.50", "1000", "-Infinity");
    Oracle.Column column = oracle.column("numeric(6,2)");
    assertThat(column.stored("1.005", "-0.005", "0")).containsExactly("1.01", "-0.01", "0.00");
    assertThat(column.refusal("9999.995"))
        .startsWith("numeric field overflow. A field with")
        .endsWith("10^4.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "numeric|1,5|a decimal comma; add --decimal-comma.",
        "real|-0,125|a decimal comma; add --decimal-comma.",
        "integer|1,234,567|have thousands separators; write it without them.",
        "numeric|1,234.50|have thousands separators; write it without them.",
        "bigint|12 345|have thousands separators; write it without them, or add --decimal-comma.",
        "numeric|1.234,50|comma or thousands separators; write it like 1234.5, or add --decimal-comma if the comma is decimal.",
        "integer|1,234|comma or thousands separators; write it like 1234.5, or add --decimal-comma if the comma is decimal.",
        "integer|1.234|integer: \"1.234\"."
      })
  void localNumberFormatsAreNamed(String type, String text, String ending) throws SQLException {
    assertThat(oracle.column(type).refusal(text))
        .startsWith("invalid input syntax")
        .endsWith(ending);
  }

  @Test
  void booleansEqualCopy() throws SQLException {
    check(
        oracle.column("boolean"),
        texts.many(100, () -> texts.oneOf("t|f|T|F|true|False|TRUE|y|N|yes|NO|on|Off|1|0")),
        "tfonr01 \0\20\21",
        "| |o|of|tr|fals|ye|2|01| true |truee|\0t|\1t|tRUE");
  }

  private String decimal(int maxWhole, int maxScale) {
    String whole = maxWhole == 0 ? "0" : texts.digits(1, maxWhole);
    return texts.oneOf("||-|+")
        + whole
        + texts.oneOf("|." + texts.digits(0, maxScale) + "|." + texts.digits(maxScale, maxScale));
  }
}

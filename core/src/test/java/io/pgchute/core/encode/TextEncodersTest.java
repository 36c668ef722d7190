package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY, for text, uuid and bytea. */
class TextEncodersTest extends AgainstCopy {
  @ParameterizedTest
  @CsvSource({"text,40", "varchar,20", "bpchar,20", "varchar(9),9", "char(9),9", "char(1),1"})
  void textEqualsCopy(String type, int max) throws SQLException {
    check(
        oracle.column(type),
        texts.many(200, () -> texts.letters(texts.oneOf("ab \"\\,\n\1\177|a |aé€😀 "), 0, max)),
        "a é\0",
        "| |NULL|123456789|1234567890|123456789   |éééééééé€ |123456789 x|123456789\t|          ");
  }

  @Test
  void malformedUtf8IsRefusedAsCopyRefusesIt() throws SQLException {
    String pieces =
        "41|41414141414141|00|7f|80|8f|90|9f|a0|bf|bfbf|8080|c0|c1|c2|df|e0|ed|ef|f0|f4|f5|ff"
            + "|e09fbf|e0a080|ed9fbf|eda080|edbfbf|ee8080|f08fbfbf|f0908080|f48fbfbf|f4908080";
    List<String> fields =
        texts.many(
            600,
            () -> texts.oneOf("|41|" + pieces) + texts.oneOf(pieces) + texts.oneOf("|41|80|bfbf"));
    oracle
        .column("text")
        .assertBytesSameAsCopy(fields.stream().map(HexFormat.of()::parseHex).toList());
  }

  @Test
  void bytesThatAreNotTextAreExplained() throws SQLException {
    Oracle.Column column = oracle.column("text");
    byte[] field = "café 5".getBytes(StandardCharsets.ISO_8859_1);
    assertThat(Utf8.isText(field, 0, 3)).isTrue();
    assertThat(Utf8.isText(field, 0, 6)).isFalse();
    assertThat(Spelling.prepare(column.type, column.rules, field, 0, 6))
        .isEqualTo(
            new Spelling.Refused(
                "The value is not valid UTF-8 (byte 0xe9). Name the file's encoding, such as"
                    + " --encoding windows-1252."));
    assertThat(column.refusal("ab\0cd")).contains("NUL byte");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LATIN1", "SQL_ASCII"})
  void otherDatabaseEncodingsEqualCopy(String encoding) throws SQLException {
    String options = "ENCODING '" + encoding + "' LOCALE 'C' TEMPLATE template0";
    try (Oracle other = new Oracle(TestDatabase.create(options))) {
      for (String type : Texts.split("text|varchar(3)|char(3)|bytea|text[]|jsonb")) {
        other
            .column(type)
            .assertSameAsCopy(Texts.split("abc|é|ééé|éééé|€|a€|é  |{é,b}|{€}|\"é\"|\"€\""));
      }
      other.column("varchar(3)").assertFast(List.of("abc"));
    }
  }

  @Test
  void uuidsEqualCopy() throws SQLException {
    List<String> usual =
        texts.many(
            150,
            () -> {
              UUID id = new UUID(texts.random.nextLong(), texts.random.nextLong());
              return Texts.format(texts.oneOf("%s|%S"), id).replace("-", texts.oneOf("-|"));
            });
    check(
        oracle.column("uuid"),
        usual,
        "0fFgG@`/:- {\0",
        "|{0123abcd-0123-4567-89ab-0123456789ab}|0123-abcd-0123-4567-89ab-0123-4567-89ab"
            + "|0123-abcd-0123-4567-89ab0123456789ab|0123abcd-0123-4567-89ab-0123456789é");
  }

  @Test
  void byteaEqualsCopy() throws SQLException {
    List<String> usual =
        texts.many(
            200,
            () -> {
              int pairs = 2 * texts.between(0, 9);
              String escapes = "a|x |\\\\|\\000|\\377|\\134|1";
              return texts.random.nextBoolean()
                  ? "\\x" + texts.letters("0123456789abcdefABCDEF", pairs, pairs)
                  : texts.oneOf(escapes) + texts.oneOf(escapes) + texts.oneOf(escapes);
            });
    check(
        oracle.column("bytea"),
        usual,
        "\\x03478g é\0",
        "|\\|\\x|\\X00|\\x0|\\x00 ff|\\400|\\08|\\12|é");
  }
}

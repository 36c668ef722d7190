package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is refused without asking must be what the server refuses, in the same words. */
class HopelessTest extends AgainstCopy {
  @ParameterizedTest
  @ValueSource(strings = {"int2", "int4", "int8", "float4", "float8", "numeric(6,2)"})
  void wordsForNumbers(String type) throws SQLException {
    String starts = "n|N|i|I|in|na|nan|NaN|inf|Infinity|e|E|x|#|?|$|n/a|null|t|0x|-|+| |.|_";
    compare(type, texts.many(400, () -> texts.oneOf(starts) + texts.oneOf("||1|,5|f|(1)| |\"|\\")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"date", "timestamp", "timestamptz"})
  void daysThatTheirMonthLacks(String type) throws SQLException {
    compare(
        type,
        texts.many(
            400,
            () ->
                texts.oneOf("1582|1900|2000|2024|2026|0004")
                    + texts.oneOf("-01|-02|-02|-04|-11|-12|-13")
                    + texts.oneOf("-28|-29|-30|-31|-32")));
  }

  private static void compare(String type, List<String> given) throws SQLException {
    Oracle.Column column = oracle.column(type);
    List<String> sure =
        given.stream().filter(text -> Hopeless.refusal(column.type, text).isPresent()).toList();

    assertThat(sure).hasSizeGreaterThan(20);
    assertThat(new ServerConverter(oracle.connection, column.rules).convertAll(column.type, sure))
        .isEqualTo(
            sure.stream()
                .map(
                    text -> Hopeless.refusal(column.type, text).orElseThrow().of(column.type, text))
                .toList());
  }
}

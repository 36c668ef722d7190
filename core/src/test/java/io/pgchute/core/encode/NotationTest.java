package io.pgchute.core.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Invariant 5: a field in a named notation is stored as COPY stores its usual spelling. */
class NotationTest extends AgainstCopy {
  private static final LoadSpec IN_TOKYO = LoadSpec.EMPTY.with(Option.TIMEZONE, "Asia/Tokyo");

  /** A type, the usual spelling and the written one as Java formats them, and equal patterns. */
  static Stream<String> patterns() {
    return """
        date|uuuu-MM-dd|dd/MM/yyyy|%d/%m/%Y|DD/MM/YYYY|dd/mm/yyyy|D/M/YYYY
        date|uuuu-MM-dd|M.d.yy|%-m.%-d.%y|FMMM.FMDD.YY
        date|uuuu-MM-dd|ddMMyyyy|%d%m%Y|DDMMYYYY
        date|uuuu-MM-dd|yyyyDDD|%Y%j|YYYYDDD
        date|uuuu-MM-dd|EEE, d MMMM yyyy|%a, %e %B %Y|Dy, DD Month YYYY
        date|uuuu-MM-dd|ddMMMyy|%d%b%y|DDMONYY
        date|uuuu-MM-dd|yyyy年M月d日|%Y年%m月%d日|YYYY"年"MM"月"DD"日"
        timestamp|uuuu-MM-dd HH:mm|dd/MM/yyyy HH:mm|%d/%m/%Y %R|DD/MM/YYYY HH24:MI|DD/MM/YYYY HH:mm
        timestamp(0)|uuuu-MM-dd HH:mm:ss.SSS|yyyyMMddHHmmssSSS|%Y%m%d%H%M%S%f|YYYYMMDDHH24MISSMS
        timestamptz|uuuu-MM-dd HH:mm:ss|MM/dd/yy h:mm:ss a|%D %I:%M:%S %p|MM/DD/YY HH:MI:SS AM
        timestamptz|uuuu-MM-dd HH:mm:ss'Z'|yyyy-MM-dd'T'HH:mm:ss'Z'|%FT%TZ|YYYY-MM-DD"T"HH24:MI:SS"Z"
        timestamptz|uuuu-MM-dd HH:mm:ssxxx|dd/MMM/yyyy:HH:mm:ss Z|%d/%b/%Y:%T %z|DD/Mon/YYYY:HH24:MI:SS OF
        timestamptz|uuuu-MM-dd HH:mm:ss.SSSSSSxxx|d.M.yyyy H.mm.ss,SSSSSSXXX|%d.%m.%Y %H.%M.%S,%f%:z|DD.MM.YYYY HH24.MI.SS,USTZH:TZM
        time|HH:mm|HH'h'mm|%Hh%M|HH24"h"MI
        time|HH:mm|dd/MM/yyyy hh:mma|%d/%m/%Y %I:%M%P
        timetz|HH:mmxxx|HHmmX|%H%M%z|HH24MIOF
        """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("patterns")
  void eachStyleReadsWhatJavaWrites(String line) throws SQLException {
    List<String> parts = Texts.split(line);
    Oracle.Column column = oracle.column(parts.get(0), IN_TOKYO);
    List<OffsetDateTime> times =
        Stream.generate(
                () ->
                    LocalDate.ofYearDay(texts.between(1970, 2069), 1)
                        .atStartOfDay()
                        .plusNanos(texts.random.nextLong(365 * 86_400_000_000_000L))
                        .atOffset(ZoneOffset.ofTotalSeconds(texts.between(-48, 56) * 900)))
            .limit(200)
            .toList();
    List<String> expected = column.storedByCopy(formatted(times, parts.get(1)));
    assertThat(expected).doesNotContain(Oracle.REFUSED);

    for (String pattern : parts.subList(2, parts.size())) {
      Notation notation = Notation.datePattern(column.type, pattern);
      assertStored(column, notation, formatted(times, parts.get(2)), expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%d/%m/%Y|31/02/2026;29/02/1900;00/01/2026;01/13/2026;01/01/0000;1/1/26;01/01/20261;2026-01-01;infinity;",
        "%d%m%Y|1012026;010120261",
        "%Y-%j|2025-366;2025-0;2024-367",
        "%a %F|Mon 2026-04-03;Fr 2026-04-03",
        "%d %b %Y|1 Mai 2026;1 Janu 2026;1Jan 2026",
        "%F %T|2026-01-01;2026-01-01 24:00:00;2026-01-01 1:60:00;2026-01-01 1:00:60;2026-01-01 1:00:00Z",
        "%F %I%p|2026-01-01 0AM;2026-01-01 13PM;2026-01-01 1",
        "%F %R%z|2026-01-01 1:00;2026-01-01 1:00+16;2026-01-01 1:00+0160;2026-01-01 1:00+1;2026-01-01 1:00 01",
        "yyyy-MM-dd HH:mm:ss.SSS|2026-01-01 1:00:00.5"
      })
  void whatDoesNotFitThePatternIsRefused(String pattern, String fields) throws SQLException {
    Oracle.Column column = oracle.column("timestamp");
    Notation notation = Notation.datePattern(column.type, pattern);
    for (String field : fields.split(";", -1)) {
      assertThat(refusal(column, notation, field))
          .isEqualTo(
              "\"" + field + "\" is not a valid date in the --date-format \"" + pattern + "\".");
    }
  }

  @Test
  void paddingIsPassedOver() throws SQLException {
    Oracle.Column column = oracle.column("date");
    assertStored(
        column,
        Notation.datePattern(column.type, "Month  DD YYYY"),
        List.of(" MAY        3 2026 ", "december 31 2026"),
        List.of("2026-05-03", "2026-12-31"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "date|%d/%m|needs a year, a month and a day",
        "date|``|needs a year, a month and a day",
        "date|%d/%M/%Y|needs a year, a month and a day",
        "date|%c|\"%c\" is not understood",
        "date|%F %|\"%\" is not understood",
        "date|dd/MM/yyy|\"yyy\" is not understood",
        "date|dd/MM/yyyy[ HH]|\"[\" is not understood",
        "date|dd/MM/yyyy 'at|\"'\" is not understood",
        "timestamptz|%F %T %Z|\"%Z\" is not understood",
        "timestamptz|YYYY-MM-DD HH24:MI TZ|\"TZ\" is not understood",
        "timestamp|YYYY-MM-DD HH:MI:SS|counts to 12, but it has no AM or PM",
        "timestamp|yyyy-MM-dd hh:mm|counts to 12, but it has no AM or PM",
        "timestamp|yyyy-MM-dd HH:mm a|no hour that counts to 12",
        "timestamp|yyyy-mm-dd HH:MM|do not follow each other",
        "timestamp|yyyy-MM-dd HH:mm:SS|do not follow each other",
        "timestamp|YYYY-MM-DD HH24:MM:SS|the month twice",
        "time|dd/MM/yyyy|needs an hour",
        "text|dd/MM/yyyy|its type is text",
        "date[]|dd/MM/yyyy|its type is date[]"
      })
  void anUncertainPatternIsRefused(String type, String pattern, String why) throws SQLException {
    ColumnType column = oracle.column(type).type;
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Notation.datePattern(column, pattern))
        .withMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource({"numeric,4", "'numeric(14,2)',4", "real,4", "float8,4", "bigint,0"})
  void decimalCommasEqualPoints(String type, int maxScale) throws SQLException {
    Oracle.Column column = oracle.column(type);
    List<String> usual =
        texts.many(
            300,
            () ->
                BigDecimal.valueOf(
                        texts.random.nextLong() >> texts.between(25, 63),
                        texts.between(Math.min(1, maxScale), maxScale))
                    .toPlainString());
    List<String> written =
        usual.stream()
            .map(
                text ->
                    text.replace('.', ',')
                        .replaceAll(
                            "(?<=\\d)(?<!,\\d{1,9})(?=(\\d{3})+(,|$))",
                            texts.oneOf("|.|.| |\u00a0|\u202f|'|’")))
            .toList();
    assertStored(
        column,
        Notation.decimalComma(column.type).orElseThrow(),
        written,
        column.storedByCopy(usual));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "numeric|1.234.567=1234567;1 234=1234; 1,5 =1.5;,5=0.5;1,5e3=1500;1234=1234;NaN=NaN;1,234=1.234",
        "numeric|1.5;1.50;1.234=1234;0.123;12.3456;1234.567;0.123,4;1.23,4;1,234.5;1,2,3;1.234 567,8;1.234e3=1234000;.5;1 5",
        "float8|1.5;1.234=1234;-1,5E-2=-0.015",
        "int|1.234=1234;-1.234.567=-1234567;1.5;1,5;1,234;1,0;0.123;1.2345;9.999.999.999"
      })
  void aPointIsNeverGuessedAt(String type, String cases) throws SQLException {
    Oracle.Column column = oracle.column(type);
    Notation notation = Notation.decimalComma(column.type).orElseThrow();
    for (String pair : cases.split(";")) {
      String[] sides = (pair + "=" + Oracle.REFUSED).split("=");
      String stored =
          prepared(column, notation, sides[0]) instanceof Spelling.Ask ask
              ? column.stored(ask.text()).get(0)
              : Oracle.REFUSED;
      assertThat(stored).as(sides[0]).isEqualTo(sides[1]);
    }
  }

  @Test
  void aLonePointIsExplained() throws SQLException {
    Oracle.Column column = oracle.column("numeric");
    assertThat(refusal(column, Notation.decimalComma(column.type).orElseThrow(), "1.23"))
        .isEqualTo("\"1.23\" is not a number such as 1,5 or 1.234,56, as --decimal-comma asks.");
  }

  /** Text COPY gets a text that is stored as expected, and binary COPY that text's bytes. */
  private static void assertStored(
      Oracle.Column column, Notation notation, List<String> fields, List<String> expected)
      throws SQLException {
    List<Spelling> spellings =
        fields.stream().map(field -> prepared(column, notation, field)).toList();
    assertThat(spellings).hasOnlyElementsOfType(Spelling.Ask.class);
    List<String> usual = spellings.stream().map(ask -> ((Spelling.Ask) ask).text()).toList();
    assertThat(column.storedByCopy(usual)).isEqualTo(expected);
    assertThat(column.stored(usual.toArray(String[]::new))).isEqualTo(expected);
    FieldEncoder encoder = notation.before(column.encoder);
    for (int i = 0; i < fields.size(); i++) {
      assertThat(encoded(encoder, fields.get(i)))
          .as(fields.get(i))
          .isNotEmpty()
          .isEqualTo(encoded(column.encoder, usual.get(i)));
    }
  }

  private static String refusal(Oracle.Column column, Notation notation, String field) {
    assertThat(encoded(notation.before(column.encoder), field)).as(field).isEmpty();
    return ((Spelling.Refused) prepared(column, notation, field)).message();
  }

  private static Spelling prepared(Oracle.Column column, Notation notation, String field) {
    byte[] bytes = field.getBytes(UTF_8);
    return notation.prepare(column.type, column.rules, bytes, 0, bytes.length);
  }

  private static byte[] encoded(FieldEncoder encoder, String field) {
    byte[] bytes = field.getBytes(UTF_8);
    RowBuffer out = new RowBuffer(0);
    encoder.encode(bytes, 0, bytes.length, out);
    return Arrays.copyOf(out.array(), out.size());
  }

  private static List<String> formatted(List<OffsetDateTime> times, String pattern) {
    return times.stream().map(DateTimeFormatter.ofPattern(pattern, Locale.US)::format).toList();
  }
}

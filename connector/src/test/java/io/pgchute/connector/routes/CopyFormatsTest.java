package io.pgchute.connector.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** Files in COPY's text and binary formats. */
class CopyFormatsTest extends OnBothRoutes {
  private static final String TYPES =
      "id int, v text, n numeric, ts timestamptz, a int[], j jsonb, b bytea, x xml";
  private static final String ROWS =
      """
      select i, nullif(repeat(E'é\\t\\\\N\\r\\n"', i % 3), ''), i / 7.0, to_timestamp(i), array[i, null],
             jsonb_build_object('k', E'a\\nb'), int4send(i), '<a/>'::xml
      from generate_series(1, 20) i
      """;

  @Test
  void whatTheServerWritesLoadsWithNoOption() throws Exception {
    for (String format : List.of("text", "binary")) {
      table(TYPES);
      assertThat(loaded(export(ROWS, format))).isEqualTo(DB.rows(ROWS));
    }
  }

  @Test
  void textKeepsNullAndEmptyApartAndMayHaveAHeader() {
    LoadResult result = load("v\tid\n\\N\t1\n\t2\n\n\\\\N\t3\na\\\nb\t\\N\n\\.\n", "format=text");

    assertThat(rows()).containsExactly("1|∅", "2|", "3|\\N", "∅|a\nb");
    assertThat(result.rows().skipped()).isEqualTo(1);
  }

  @Test
  void emptyLineOfTextIsARowOfOneColumn() {
    table("v text");
    assertThat(loaded("\na\n\\N\n\n", "format=text")).containsExactly("", "a", "∅", "");
  }

  @Test
  void badTextNamesItsPhysicalLine() {
    assertBadRow(load("1\ta\\\nb\n\tc\n", "format=text"), 3, "id");
    assertBadRow(load("1\ta\n\\N\n", "format=text"), 2, "v");
    assertThat(assertFailed(load("1\t\\N\n\\.\n2\tb\n"), ErrorCode.BAD_INPUT))
        .contains(":2:", "end marker");
  }

  @Test
  void binaryTakesColumnsConstantsSkipAndLimit() throws Exception {
    table("id int, v text, source text");
    String file = export("select 'v' || i, i * 1.5, i from generate_series(1, 9) i", "binary");

    assertThat(loaded(file, "columns=v,-,id", "set=source={file}", "skip=2", "limit=2"))
        .containsExactly("3|v3|in.csv", "4|v4|in.csv");
  }

  @Test
  void binaryRowIsNamedByItsNumber() throws Exception {
    String wide = export("values (null, 'a'), (2::bigint, 'b')", "binary");
    assertThat(assertBadRow(load(wide), 2, "id")).contains("8 bytes", "has 4");

    table("id int check (id < 3), v text");
    String file = export("select i, 'a' from generate_series(1, 4) i", "binary");
    assertThat(load(file).error().line()).isEqualTo(3);
    assertThat(rows()).isEmpty();
  }

  @Test
  void binaryThatIsCutShortOrTooWideLoadsNothing() throws Exception {
    String file = export("values (1, 'a'), (2, 'b')", "binary");

    assertThat(assertFailed(load(file.substring(0, file.length() - 2)), ErrorCode.BAD_INPUT))
        .contains("trailer is missing");
    table("id int");
    assertThat(assertFailed(load(file), ErrorCode.BAD_MAPPING)).contains("2 fields", "--columns");
  }

  static String export(String query, String format) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Connection connection = DB.connect()) {
      String sql = "copy (" + query + ") to stdout (format " + format + ")";
      connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql, out);
    }
    return out.toString(ISO_8859_1);
  }
}

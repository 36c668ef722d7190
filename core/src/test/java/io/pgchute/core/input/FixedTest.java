package io.pgchute.core.input;

import static io.pgchute.core.input.AnyFormat.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.format.FixedLayout;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts, and the lines and records that they cut. */
class FixedTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a:3, -:2 ,b:010                          | a PLAIN 0+3, b PLAIN 5+10; 15 lines
          "a,:""b":1                               | a,:"b PLAIN 0+1; 1 lines
          a:char(010),b:Character  Varying(0x10)   | a CHAR 0+8, b VARCHAR 8+16; 24 records
          a:INT(5 + 8),b:short,c:UNSIGNED INT(1:2) | a SIGNED 4+8, b SIGNED 12+2, c UNSIGNED 0+2; 14 records
          a:REAL NULLIF 0000C07f,b:DOUBLE,c:LONG   | a FLOAT 0+4, b FLOAT 4+8, c SIGNED 12+8; 20 records
          a:CHAR(3)NULLIF'",:',b:CHAR(1) nullif "'" | a CHAR 0+3, b CHAR 3+1; 4 records
          """)
  void layoutIsRead(String text, String expected) {
    FixedLayout layout = LayoutOption.of(Inputs.spec("layout", text));

    StringBuilder found = new StringBuilder();
    for (int i = 0; i < layout.fields().size(); i++) {
      var field = layout.fields().get(i);
      found.append(i == 0 ? "" : ", ").append(layout.names().get(i));
      found.append(" " + field.type() + " " + field.offset() + "+" + field.length());
    }
    assertThat(found + "; " + layout.length() + (layout.binary() ? " records" : " lines"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a                         | NAME:WIDTH
          a:1,                      | NAME:WIDTH
          -:1                       | must name
          a:0                       | 1 or more
          a:99999999999             | too large
          a:CHAR                    | needs a length
          a:CHAR(0+1)               | start at 1
          a:CHAR(5:4)               | 1 or more
          a:CHAR(2000000000+1)      | at most
          a:UNSIGNED INT(8)         | 8 bytes
          a:DOUBLE PRECISION        | the types are
          a:INT NULLIF ff           | as many bytes
          a:INT NULLIF fff          | pairs of hex
          a:CHAR(1) NULLIF 'ab'     | longer
          a:3 NULLIF 'a'            | expected a width
          """)
  void wrongLayoutIsRefused(String text, String reason) {
    assertThatThrownBy(() -> read("", "layout", text)).hasMessageContaining(reason);
  }

  @Test
  void layoutIsNeededAndMustFitItsStride() {
    assertThatThrownBy(() -> read("", "format", "fixed")).hasMessageContaining("needs --layout");
    assertThatThrownBy(() -> read("", "layout", "a:3", "stride", "2"))
        .hasMessageContaining("at least 3");
  }

  @Test
  void widthsCountCharacters() {
    byte[] file = "é𝄞.表 \r\n a\n\n ab c   \na  bcd".getBytes(UTF_8);

    assertThat(read("in", file, "layout", "a:2,-:1,b:2").records())
        .map(record -> record.replaceFirst("!.*", "!"))
        .containsExactly("1:é𝄞|表", "2:a|∅", "3:", "4:a|c", "5!");
    assertThat(read("\351xab\n", "layout", "-:1,a:3").records().get(0))
        .contains("1!", "--encoding");
  }

  @Test
  void linesThatWerePaddedByBytesNeedAStride() {
    byte[] file = "表 1\nab 2\nc  3\n".getBytes(Charset.forName("Shift_JIS"));

    assertThat(read("in", file, "layout", "a:3,b:1", "encoding", "sjis").fault())
        .contains("--stride 5");
    assertThat(read("in", file, "layout", "a:3,b:1", "encoding", "sjis", "stride", "5").records())
        .containsExactly("1:表|1", "2:ab|2", "3:c|3");
    assertThat(read("ab\ncd\n", "layout", "a:CHAR(2)").fault()).contains("--stride 3");
  }

  @Test
  void firstLineIsAHeaderOnlyIfItSpellsTheNames() {
    assertThat(
            read("\nIDQUAUnit Price\n", "layout", "id:2,quantity:3,unit_price:10").head().headed())
        .isTrue();
    assertThat(read("id abc\n", "layout", "id:3,v:3").head().headed()).isFalse();
  }

  @Test
  void recordsAreNeverTakenForTextOrForGzip() {
    assertThat(read("\037\213\0\0" + "\377\376\n\r", "layout", "a:INT").records())
        .containsExactly("1:35615", "2:218824447");
  }

  @Test
  void textOfRecordsIsDecodedFieldByField() {
    assertThat(
            read(
                    "\301\100\0\377\360\360",
                    "layout",
                    "a:4,b:CHAR(2) NULLIF '00'",
                    "encoding",
                    "IBM037")
                .records())
        .containsExactly("1:A|∅");
    assertThat(read("a\0\351\0\0\0", "layout", "a:CHAR(6)", "encoding", "UTF-16LE").records())
        .containsExactly("1:aé");
    assertThat(read("a\225", "layout", "a:CHAR(2)", "encoding", "sjis").records().get(0))
        .contains("1!", "Shift_JIS");
  }
}

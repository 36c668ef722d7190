package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

/** Fixed-width lines and fixed-length records. */
class FixedFormatTest extends OnBothRoutes {
  @Test
  void linesLoseTheirPaddingAndBlankFieldsAreNull() {
    LoadResult result = load("V     ID\na b  x 1\n\n     x22\n c\n", "layout=v:5,-:1,id:2");

    assertThat(rows()).containsExactly("1|a b", "22|∅", "∅|c");
    assertThat(result.rows().skipped()).isEqualTo(1);
    assertThat(result.notes().toString()).contains("as a header");
  }

  @Test
  void lineThatIsTooLongOrALayoutThatDoesNotFitLoadsNothing() {
    assertThat(assertBadRow(load("1ab\n   c\n", "layout=id:1,v:2"), 2, null)).contains("longer");
    assertThat(assertFailed(load("1ab\n", "layout=id:1,w:2"), ErrorCode.BAD_MAPPING))
        .contains("--layout names \"w\"");
    assertThat(loaded("xyz\n1ab\n", "layout=a:1,b:2", "columns=id,v", "header=skip"))
        .containsExactly("1|ab");
  }

  @Test
  void numbersGoIntoAnyColumnThatHoldsThem() {
    table("a smallint, b bigint, c real, d float8, e numeric, f text, g int, h text");
    ByteBuffer record = little(40).putInt(-7).putInt(-1).putDouble(0.5).putShort((short) -3);
    record.putFloat(0.1f).putLong(Long.MIN_VALUE).putFloat(12).put(new byte[] {' ', 'x', ' '});
    String layout = "layout=a:INT,b:UNSIGNED INT,c:DOUBLE,d:SHORT,e:FLOAT,f:LONG,g:REAL,h:CHAR(4)";

    assertCommitted(run(new Input("in", record.array()).into("t", layout, "stride=40")));

    assertThat(rows()).containsExactly("-7|4294967295|0.5|-3|0.1|-9223372036854775808|12| x");
  }

  @Test
  void numbersLoadWhenAColumnNeedsTextCopy() {
    table("id int, x xml");
    assertThat(loaded("\1\1<a/>", "layout=id:SHORT,x:CHAR(4)")).containsExactly("257|<a/>");
  }

  @Test
  void nullIfAndNulMakeNullAndBlanksMakeEmptyText() {
    table("id int, v text, w text, d date");
    String layout = "layout=id:SHORT NULLIF ffff,v:CHAR(3) NULLIF 'n,a',w:VARCHAR(2),d:CHAR(1)";

    assertThat(loaded("\377\377n,a\0x " + "\1\0   a  " + "\2\0b\0c\0\0\0", layout))
        .containsExactly("∅|∅|∅|∅", "1||a |∅", "2|b|∅|∅");
  }

  @Test
  void overflowAndAPartialRecordAreErrors() {
    byte[] longs = little(16).putLong(1).putLong(1L << 31).array();
    assertThat(assertBadRow(run(new Input("in", longs).into("t", "layout=id:BIGINT")), 2, "id"))
        .contains("2147483648");
    byte[] doubles = little(16).putDouble(1).putDouble(1.5).array();
    assertBadRow(run(new Input("in", doubles).into("t", "layout=id:DOUBLE")), 2, "id");
    assertThat(assertFailed(load("\1\0\2", "layout=id:SHORT"), ErrorCode.BAD_INPUT))
        .contains(":2:", "1 of its 2 bytes");
  }

  @Test
  void onlyTheTextOfRecordsIsDecoded() {
    byte[] name = "表ポ ".getBytes(Charset.forName("Shift_JIS"));
    Input file = new Input("in", little(7).putShort((short) 0xfeff).put(name).array());

    assertCommitted(run(file.into("t", "layout=id:UNSIGNED SHORT,v:5", "encoding=Shift_JIS")));

    assertThat(rows()).containsExactly("65279|表ポ");
  }

  private static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}

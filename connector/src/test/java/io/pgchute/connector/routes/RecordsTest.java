package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Pipe;
import io.pgchute.core.input.Source;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.route.Load;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Files whose records other loaders have got wrong. */
class RecordsTest extends OnBothRoutes {
  @Test
  void fileThatCannotBeSplitIsTheOneBlamedAlthoughOthersFollow() {
    List<Source> files = List.of(Input.of("a.csv", "1,a\n2,\"open\n"), Input.of("b.csv", "3,c\n"));

    LoadResult result = run(new Load(UUID.randomUUID(), Input.spec("t"), files));

    assertThat(assertFailed(result, ErrorCode.BAD_INPUT)).startsWith("a.csv:2:");
  }

  @Test
  void quotedLineFeedsStayInTheirField() {
    assertThat(loaded("id,v\n1,\"top\n2,decoy\nsaid \"\"hi\"\"\"\n3,end\n"))
        .containsExactly("1|top\n2,decoy\nsaid \"hi\"", "3|end");
  }

  @Test
  void headerIsSkippedOnceAndTheLastLineNeedsNoEnd() {
    LoadResult result = load("id,v\n1,a\n2,b\n3,c\n4,d\n5,e");

    assertThat(rows()).containsExactly("1|a", "2|b", "3|c", "4|d", "5|e");
    assertThat(result.rows()).isEqualTo(new RowCounts(5, 0, 0));
    assertThat(result.table()).isEqualTo("public.t");
    assertThat(result.bytes()).isEqualTo(24);
    assertThat(result.notes()).isEmpty();
  }

  @Test
  void byteOrderMarkIsNotDataWithOrWithoutAHeader() {
    assertThat(loaded("\357\273\277\"id\",\"v\"\n1,a\n")).containsExactly("1|a");
    assertThat(loaded("\357\273\2771,a\n")).containsExactly("1|a", "1|a");
  }

  @Test
  void endOfCopyMarkerIsAValue() {
    table("v text");
    assertThat(loaded("v\nfirst\n\\.\n\"\\.\"\nlast\n"))
        .containsExactly("first", "\\.", "\\.", "last");
  }

  @Test
  void nulByteIsRefusedAndNeverCutsAValue() {
    assertThat(assertBadRow(load("id,v\n1,ab\000cd\n2,fine\n"), 2, "v")).contains("NUL");
  }

  @Test
  void carriageReturnsEndLinesAloneOrBeforeALineFeed() {
    assertThat(loaded("id,v\r1,a\r2,b\r")).containsExactly("1|a", "2|b");
    assertThat(loaded("id,v\r\n3,a\r\n4,b\r\n")).containsExactly("1|a", "2|b", "3|a", "4|b");
  }

  @Test
  void nullEmptyTheWordAndASpaceStayApart() {
    assertThat(loaded("id,v\n1,\n2,\"\"\n3,NULL\n4,\" \"\n"))
        .containsExactly("1|∅", "2|", "3|NULL", "4| ");
  }

  @Test
  void nullOptionsWorkAsInCopy() {
    table("a text, b text, c text");
    assertThat(
            loaded("a,b,c\nNA,\"NA\",NA\n,\"\",x\n", "null=NA", "force-null=b", "force-not-null=c"))
        .containsExactly("∅|∅|NA", "||x");
  }

  @Test
  void legacyEncodingIsRefusedWithTheOptionThatReadsIt() {
    String file = "id,v\n1,caf\351 \200 5\n2,plain\n";

    assertThat(assertBadRow(load(file), 2, "v")).contains("--encoding windows-1252");
    assertThat(loaded(file, "encoding=windows-1252")).containsExactly("1|café € 5", "2|plain");
  }

  @Test
  void quoteInsideAFieldIsDataAndOneThatNeverClosesIsAnErrorAtItsLine() {
    LoadResult open = load("id,v\n1,a\n2,\"open\n3,c\n");

    assertThat(assertFailed(open, ErrorCode.BAD_INPUT)).startsWith("in.csv:3: ");
    assertThat(loaded("id\tv\n1\t3\" nail\n2\tbolt\n3\t5\" nail\n"))
        .containsExactly("1|3\" nail", "2|bolt", "3|5\" nail");
  }

  @Test
  void delimiterAtEachLineEndIsATerminatorAndBlankLinesAreCounted() {
    LoadResult result = load("1|a|\n2||\n\n");

    assertThat(rows()).containsExactly("1|a", "2|∅");
    assertThat(result.rows()).isEqualTo(new RowCounts(2, 0, 1));
    assertThat(result.notes()).anyMatch(note -> note.contains("end with a delimiter"));
  }

  @Test
  void titleLinesAndEmptyRowsArePassedOverWithNotes() {
    String text = "Monthly report\n\nid;v\n1;a\n;\n2;b\n";
    byte[] utf16 = ("\ufeff" + text).getBytes(StandardCharsets.UTF_16LE);

    for (Input file :
        List.of(Input.raw(text), new Input("report.csv", utf16), Input.raw("sep=;\n" + text))) {
      table("id int, v text");
      LoadResult result = run(file.into("t"));

      assertThat(rows()).containsExactly("1|a", "2|b");
      assertThat(result.rows()).isEqualTo(new RowCounts(2, 0, 1));
      assertThat(String.join(" ", result.notes())).contains("title", "semicolon", "empty row");
    }
  }

  @Test
  void joinedGzipMembersLoadThroughASlowPipeUnlessTheLastIsCutShort() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String member : List.of("id,v\n1,a\n", "2,b\n")) {
      try (OutputStream out = new GZIPOutputStream(joined)) {
        out.write(Input.raw(member).bytes());
      }
    }
    byte[] bytes = joined.toByteArray();

    assertThat(assertFailed(run(byteByByte(bytes, bytes.length - 4)), ErrorCode.BAD_INPUT))
        .contains("gzip");
    assertCommitted(run(byteByByte(bytes, bytes.length)));
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  /** No read gives more than one byte, and none is ever available ahead of a read. */
  private static Load byteByByte(byte[] bytes, int count) {
    Pipe pipe = new Pipe();
    for (int i = 0; i < count; i++) {
      pipe.write(new byte[] {bytes[i]});
    }
    return pipe.end().into("t");
  }

  @Test
  void headerBelowALineThatPassesForARowIsNotLoaded() {
    table("name text, city text");
    String file = "Values,\nname,city\nAnn,Oslo\n";

    assertThat(assertBadRow(load(file), 2, null)).contains("--skip 1");
    assertThat(loaded(file, "skip=1")).containsExactly("Ann|Oslo");
  }

  @Test
  void wrongFieldCountNamesThePhysicalLine() {
    assertBadRow(load("id,v\n1,\"two\nlines\"\n2\n"), 4, "v");
    assertBadRow(load("id,v\n1,a\n\n2,b,c\n"), 4, null);
  }

  @Test
  void fieldOfFiveMegabytesLoadsUnderDefaultBrokerLimits() {
    assertCommitted(load("id,v\n1,a\n2," + "0123456789".repeat(500_000) + "\n3,c\n"));

    assertThat(DB.rows("select id, v = repeat('0123456789', 500000) from t order by ctid"))
        .containsExactly("1|f", "2|t", "3|f");
  }

  @Test
  void fieldTooLargeForATaskLoadsToo() {
    assertCommitted(load("id,v\n1," + "x".repeat(17_000_000) + "\n2,b\n"));

    assertThat(DB.rows("select id, length(v) from t order by 1"))
        .containsExactly("1|17000000", "2|1");
  }

  @Test
  void emptyFileAndBareHeaderCommitNoRows() {
    LoadResult empty = load("");

    assertCommitted(empty);
    assertThat(empty.notes()).contains("The file holds no records.");
    assertThat(loaded("id,v\n")).isEmpty();
  }
}

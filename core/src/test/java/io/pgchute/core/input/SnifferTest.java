package io.pgchute.core.input;

import static io.pgchute.core.input.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.Dialect;
import io.pgchute.core.format.ReferenceParser;
import io.pgchute.core.format.ReferenceParser.Row;
import io.pgchute.core.spec.LoadSpec;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnifferTest {
  private static final String REPORT = "Monthly report\n\nid;v\n1;a\n;\n2;b\n";

  @Test
  void titleAndDelimiterAreFoundAndNamedInAnyEncoding() {
    for (Inputs.Read read : List.of(read(REPORT), read(REPORT.getBytes(StandardCharsets.UTF_16)))) {
      assertThat(read.records()).containsExactly("3:id|v", "4:1|a", "5:|", "6:2|b");
      assertThat(read.head().firstRecord()).containsExactly("id", "v");
      assertThat(read.notes()).contains("semicolon", "\"Monthly report\" on lines 1 to 2");
    }
  }

  @Test
  void pointThatMayGroupThousandsIsPointedOutInAEuropeanFile() {
    for (String text : List.of("a;b\n1;1.234\n2;950\n", "a\tb\n2,50\t12.500\n")) {
      assertThat(read(text).notes()).contains("needs --decimal-comma");
      assertThat(read(text, "decimal-comma", "true").notes()).doesNotContain("--decimal-comma");
    }
    for (String text :
        List.of("a,b\n1,1.234\n", "a;b\n1;1.234\n2;0.125\n", "a;b\n1;13.04.2026\n")) {
      assertThat(read(text).notes()).doesNotContain("--decimal-comma");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sep=;\n", "SEP=;\r\n", "\"sep=;\"\n", "sep=;;;\n", "\357\273\277sep=;\r"})
  void sepLineNamesTheDelimiterAndCountsAsALine(String line) {
    assertThat(read(line + "a,b;c\n").records()).containsExactly("2:a,b|c");
    assertThat(read(line + REPORT).records()).startsWith("4:id|v");
    assertThat(read(line + REPORT).notes()).contains("sep= line", "lines 2 to 3");
  }

  @Test
  void plainCsvNeedsNoNote() {
    assertThat(read("id,v\n1,\"a;b, c\"\n2,it's | fine\n").head().notes()).isEmpty();
  }

  @Test
  void delimiterIsTheOneThatGivesRegularRows() {
    assertThat(first("1|a|\n2||\n\n")).containsExactly("1", "a", "");
    assertThat(first("id;v\n")).containsExactly("id", "v");
    assertThat(first("name;price\na;1,5\nb;2,5\n")).containsExactly("name", "price");
    assertThat(first("\"a,b\";\"c,d\"\n\"e,f\";\"g,h\"\n")).containsExactly("a,b", "c,d");
    assertThat(first("id,tags\nx,a;b\ny,1;2\nz,3;4\n")).containsExactly("id", "tags");
    assertThat(first("id;v\n1;a\n2\n3;c;d\n4;e\n")).containsExactly("id", "v");
  }

  @Test
  void valuesDecideBetweenDelimitersThatAreBothRegular() {
    assertThat(first("a;1,5\nb;2,5\n")).containsExactly("a", "1,5");
    assertThat(first("1,a;b\n2,c;d\n")).containsExactly("1", "a;b");
    assertThat(first("a,b\tc\nd,e\tf\n")).containsExactly("a,b", "c");
    assertThat(first("Lee, Ann;Oslo\nRoy, Bo;Rome\n")).containsExactly("Lee, Ann", "Oslo");
    assertThat(read("1,a;b\n2,c;d\n").notes()).contains("If it is a semicolon, add --delimiter");
  }

  @Test
  void delimitersThatNothingTellsApartAreRefused() {
    assertThat(read("a,b;c\nd,e;f\n").fault().message())
        .contains("a comma or a semicolon", "--delimiter");
    assertThat(first("a,b;c\nd,e;f\n", "delimiter", ";")).containsExactly("a,b", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Report\nid,v,w\n1,a,b\n",
        "Report,,\n,,\nid,v,w\n1,a,b\n",
        "\n,Report,\n,,\nid,v,w\n1,a,b\n",
        "Sales, March\n\nid;v;w\n1;a;b\n2;c;d\n",
        "\"Two\nlines\"\nid,v,w\n1,a,b\n",
        "# made today, by us\n# more\nid,v,w\n1,a,b\n",
        "Account:,123\nOwner,Ann\n\nid,v,w\n1,a,b\n",
        "Report,,\nOwner,Ann,\n,,\nid,v,w\nx,2026-01-02,b\ny,n/a,c\n",
        "\n  \n,,\nid,v,w\nx,y,z\n"
      })
  void linesAboveAnEvidentHeaderArePassedOver(String text) {
    assertThat(first(text)).containsExactly("id", "v", "w");
    assertThat(read(text).notes()).contains("Passed over");
  }

  /** Invariant 7, every record is accounted for. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "tags\na;b\nc;d\n",
        "tags\n\na|b\nc|d\n",
        "a;b\nc\nd\n",
        "price\n12,5\n13,5\n",
        "ann,,\nbob,x,y\ncy,1,2\n",
        "ann,,\n\nbob,x,y\ncy,1,2\n",
        "1,,\n,,\nbob,x,y\n2,1,2\n",
        "bob\nann,N/A\ncy,3\n",
        "1,a\n2,b,c\n3,d,e\n",
        "id,v\nx,y,z\n1,2,3\n",
        "#id,v\nx,y\n1,2\n",
        "id,v\nunit,kg\n1,2\n",
        " \nvalue\n",
        "\"\",\"\"\na,b\n",
        "sep=a\nb\n",
        "id,v\n1,'a'\n2,'b'\n",
        "id,v\n1,'tis\n2,b,c\n3,dogs'\n",
        "id,v\n1, a\n2, b\n",
        "1, a\n2, b\n",
        "id, v, w\n1,a, b\n",
        "id,v\n1,\"C:\\\"\n2,\"a\\\\b\"\n",
        "id,v\n1,\"a\"b\n2,\"c\"\n"
      })
  void whatMayBeDataIsReadAsItStands(String text) {
    assertThat(read(text).rows()).isEqualTo(new ReferenceParser(text, Dialect.CSV).rows());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Staff,\n,\nname,city\nAnn,Oslo\n", "ann,1,\n,,\nname,n,note\ncy,3,x\n"})
  void titleThatWouldLoadAsARowIsLeftToTheUser(String text) {
    assertThat(read(text).fault().message()).contains("lines 1 to 2", "--skip 2", "--skip 0");
    assertThat(read(text, "skip", "2").records()).hasSize(2);
    assertThat(read(text, "skip", "0").records()).hasSize(4);
  }

  @Test
  void doubtfulTitleIsKeptWithAHint() {
    assertThat(read("Report,,\nid,v,w\n1,a,b\n").notes()).contains("Kept line 1", "--skip 1");
  }

  @Test
  void optionsKeepLinesThatWouldBePassedOver() {
    assertThat(first("Report\nid,v\n1,a\n", "header", "none")).containsExactly("Report");
    assertThat(first("name\nann,old\nbob,3\n", "header", "skip")).containsExactly("name");
    assertThat(first("sep=;\na\n", "skip", "0", "delimiter", ",")).containsExactly("sep=;");
    assertThat(first(",\n1,a\n", "keep-blank-rows", "true")).containsExactly("", "");
    assertThat(first("\na\n", "keep-blank-rows", "true")).containsExactly("");
    assertThat(first(",\n1,a\n2,b\n", "header", "skip")).containsExactly("", "");
  }

  @Test
  void skipCountsPhysicalLinesOfAnyLengthAndIgnoresQuotes() {
    String text = "\"open\r\n" + "x".repeat(200_000) + "\rid;v\n1;a\n";

    assertThat(read(text, "skip", "2").records()).containsExactly("3:id|v", "4:1|a");
    assertThat(read(text, "skip", "9").records()).isEmpty();
    assertThat(read(text, "skip", "9").notes()).contains("Nothing is left after --skip 9");
  }

  @Test
  void otherQuotingIsTakenOnlyWhenTheUsualDoesNotFit() {
    assertThat(read("'id','v'\n'1','it''s'\n").records()).endsWith("2:<1>|<it's>");
    assertThat(read("id,v\n1,'a,b'\n").records()).endsWith("2:1|<a,b>");
    assertThat(read("id,v\n1,\"a \\\"b\\\", c\"\n").records()).endsWith("2:1|<a \"b\", c>");
    assertThat(read("'id','v'\n", "quote", "\"").records()).containsExactly("1:'id'|'v'");
  }

  @Test
  void spacesAtEveryDelimiterAreLayout() {
    assertThat(read("id, v\n1, \"a,b\"\n2, c \n").records()).endsWith("2:1|<a,b>", "3:2|c ");
    assertThat(read("name, city\nAnn, Oslo\n").records()).endsWith("2:Ann|Oslo");
    assertThat(read("\"id\", \"v\"\n\"1\", \"a\"\n").records()).endsWith("2:<1>|<a>");
    assertThat(read("id | v\n1  | a b\n").records()).endsWith("2:1|a b");
    assertThat(read("id, v\n1, a\n", "delimiter", ",").records()).endsWith("2:1| a");
  }

  @Test
  void tableWithoutAHeaderNeverLosesARow() {
    Random random = new Random(6);
    String[] values = {"", "", "", "7", "1.5", "2026-01-02", "ann", "New York", "x", "n/a", "#4"};
    for (int run = 0; run < 5000; run++) {
      String delimiter = List.of(",", ";", "\t", "|").get(random.nextInt(4));
      String[] cells = new String[2 + random.nextInt(3)];
      StringBuilder text = new StringBuilder();
      int rows = 1 + random.nextInt(6);
      for (int row = 0; row < rows; row++) {
        do {
          Arrays.setAll(cells, i -> values[random.nextInt(values.length)]);
        } while (String.join("", cells).isEmpty());
        text.append(String.join(delimiter, cells)).append('\n');
      }

      assertThat(readOnce(text.toString()).rows())
          .as("%s", text)
          .hasSize(rows)
          .allMatch(row -> row.fields().size() == cells.length);
    }
  }

  @Test
  void anyBytesAreReadInTheReportedDialectAndEveryDroppedLineHasANote() {
    Random random = new Random(7);
    for (int run = 0; run < 5000; run++) {
      String text = ReferenceParser.randomText(random);
      Inputs.Read read = readOnce(text);
      if (read.fault() == null) {
        List<Row> all = new ReferenceParser(text, read.head().dialect()).rows();
        int dropped = all.size() - read.rows().size();

        assertThat(read.rows()).isEqualTo(all.subList(dropped, all.size()));
        assertThat(read.notes().contains("Passed over")).isEqualTo(dropped > 0);
      }
    }
  }

  private static Inputs.Read readOnce(String text) {
    return read(new ByteArrayInputStream(Inputs.bytes(text)), LoadSpec.EMPTY);
  }

  private static List<String> first(String text, String... options) {
    return read(text, options).head().firstRecord();
  }
}

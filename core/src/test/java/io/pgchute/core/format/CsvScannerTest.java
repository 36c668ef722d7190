package io.pgchute.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.format.ReferenceParser.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvScannerTest {
  @Test
  void readsAnyBytesAsTheReferenceDoesWhateverSurroundsThem() {
    Random random = new Random(1);
    for (int run = 0; run < 4000; run++) {
      Dialect dialect = ReferenceParser.randomDialect(random);
      CsvScanner scanner = new CsvScanner(dialect);
      for (int reuse = 0; reuse < 5; reuse++) {
        String before = ReferenceParser.randomText(random);
        String text = ReferenceParser.randomText(random);
        String all = before + text + ReferenceParser.randomText(random);
        byte[] data = all.getBytes(ISO_8859_1);

        scanner.reset(data, before.length(), before.length() + text.length(), 1);
        List<Row> rows = new ArrayList<>();
        while (scanner.next()) {
          rows.add(Row.of(scanner));
        }

        assertThat(rows)
            .as("%s %s", dialect, text)
            .isEqualTo(new ReferenceParser(text, dialect).rows());
        assertThat(new String(data, ISO_8859_1)).isEqualTo(all);
      }
    }
  }

  @Test
  void textAfterAClosingQuoteIsADefectOfThatFieldOnly() {
    CsvScanner scanner = first("1,\"a\"b,c\n2,d,e\n");

    assertThat(scanner.defect()).contains("Text follows a closing quote", "--quote none");
    assertThat(scanner.defectField()).isEqualTo(1);
    assertThat(scanner.next()).isTrue();
    assertThat(Row.of(scanner)).isEqualTo(new Row(2, List.of("2", "d", "e")));
  }

  @ParameterizedTest
  @ValueSource(strings = {",,", "b,c,", "\"b\"\"\",c,"})
  void fieldsBeyondTheKeptOnesAreCounted(String pair) {
    CsvScanner scanner = first("a," + pair.repeat(5000) + "d\nnext\n");

    assertThat(scanner.fieldCount()).isEqualTo(10_002);
    assertThat(scanner.end(0)).isEqualTo(1);
    assertThat(scanner.next()).isTrue();
    assertThat(Row.of(scanner)).isEqualTo(new Row(2, List.of("next")));
  }

  @Test
  void everyDialectSurvivesItsStoredForm() {
    Random random = new Random(2);
    for (int run = 0; run < 200; run++) {
      Dialect dialect = ReferenceParser.randomDialect(random);
      assertThat(Dialect.fromJson(dialect.toJson())).isEqualTo(dialect);
    }
  }

  private static CsvScanner first(String text) {
    CsvScanner scanner = new CsvScanner(Dialect.CSV);
    scanner.reset(text.getBytes(ISO_8859_1), 0, text.length(), 1);
    assertThat(scanner.next()).isTrue();
    return scanner;
  }
}

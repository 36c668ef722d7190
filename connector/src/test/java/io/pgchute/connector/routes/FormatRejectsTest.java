package io.pgchute.connector.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.connector.rig.Loads;
import io.pgchute.core.reject.RejectFile;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.route.Load;
import io.pgchute.core.route.Route;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The reject file of each format loads once it is corrected. */
class FormatRejectsTest extends OnBothRoutes {
  @Test
  void text() throws Exception {
    assertReloads("v|id\n\\N|1\na\\\nb|x", "x", "2", "format=text", "delimiter=|");
    assertThat(rows()).containsExactly("1|∅", "2|a\nb");
  }

  @Test
  void tabsWithBackslashesThatAreData() throws Exception {
    assertReloads("1\tC:\\Users\nx\tC:\\temp\n", "x", "2");
    assertThat(rows()).containsExactly("1|C:\\Users", "2|C:\\temp");
  }

  @Test
  void binary() throws Exception {
    String file = CopyFormatsTest.export("values (1, 'a'), (null, 'b'), (3, 'c')", "binary");
    table("id int not null, v text");

    assertReloads(file, "\377\377\377\377", "\0\0\0\4\0\0\0\2");

    assertThat(rows()).containsExactly("1|a", "3|c", "2|b");
  }

  @Test
  void binaryRowThatOnlyTheServerRefuses() throws Exception {
    table("id int, v text check (v <> 'bad')");

    assertReloads(CopyFormatsTest.export("values (1, 'bad'), (2, 'b')", "binary"), "bad", "now");

    assertThat(rows()).containsExactly("2|b", "1|now");
  }

  @Test
  void fixedWidthText() throws Exception {
    assertReloads("idv\n 1a\n x\351", "x", "2", "layout=id:2,v:1", "encoding=windows-1252");
    assertThat(rows()).containsExactly("1|a", "2|é");
  }

  @Test
  void fixedLengthRecords() throws Exception {
    String file = "\377\377\377\377\351" + "\1\0\0\0a" + "\377\377\377\377\200";

    assertReloads(
        file,
        "\377\377\377\377",
        "\2\0\0\0",
        "layout=id:UNSIGNED INT,v:1",
        "encoding=windows-1252");

    assertThat(rows()).containsExactly("1|a", "2|é", "2|€");
  }

  @Test
  void jsonLines() throws Exception {
    assertReloads("{\"id\":1,\"v\":\"a\"}\n{\"id\":x}", "x", "2");
    assertThat(rows()).containsExactly("1|a", "2|∅");
  }

  @Test
  void tableCanBeCreatedFromEachFormatThatHasNames() {
    DB.execute("grant usage, create on schema public to " + LOADER.name());
    for (List<String> given :
        List.of(
            List.of("Unit Price\tv\n15\t\\N\n"),
            List.of("15\n", "layout=Unit Price:2,v:1"),
            List.of("\17\0\0", "layout=Unit Price:SHORT,v:1"),
            List.of("{\"Unit Price\":15,\"v\":null}\n"))) {
      DB.execute("drop table t");
      List<String> options = new ArrayList<>(given.subList(1, given.size()));
      options.add("create");

      assertCommitted(load(given.get(0), options.toArray(String[]::new)));

      assertThat(DB.rows("select unit_price + 1, v from t")).containsExactly("16|∅");
    }
  }

  private void assertReloads(String bytes, String wrong, String right, String... options)
      throws Exception {
    Load given = Input.raw(bytes).into("t", options);
    Load load =
        sized(
            new Load(
                given.id(),
                given.spec().overriddenBy(Input.options("max-rejects=all")),
                given.sources()));
    Route route = route();
    LoadResult result = Loads.run(route, load);
    assertCommitted(result);
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    List<RejectFile> file = new ArrayList<>();
    route.rejects(
        load.id(),
        (origin, reject) -> {
          if (file.isEmpty()) {
            file.add(new RejectFile(load.spec(), origin, records, OutputStream.nullOutputStream()));
          }
          file.get(0).add("in", reject);
        });
    file.get(0).finish();

    Input corrected = Input.raw(records.toString(ISO_8859_1).replace(wrong, right));

    assertCommitted(run(new Load(UUID.randomUUID(), file.get(0).reloadSpec(), List.of(corrected))));
  }
}

package io.pgchute.core.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.jr.ob.JSON;
import com.github.luben.zstd.ZstdInputStream;
import de.siegmar.fastcsv.reader.CsvReader;
import io.pgchute.core.connection.Database;
import io.pgchute.core.input.FileSource;
import io.pgchute.core.input.Inputs;
import io.pgchute.core.input.Source;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Files from csv-spectrum, DuckDB and FiveThirtyEight load right, or are refused for a named cause.
 * They are not part of the project: PGCHUTE_TEST_DATA names their folder.
 */
class PublicFilesTest {
  private static final String OUTCOMES = "public-files.txt";
  private static final Path DATA =
      Path.of(System.getProperty("pgchute.root"))
          .resolve(System.getenv().getOrDefault("PGCHUTE_TEST_DATA", "../shared/data"));

  private static TestDatabase db;

  @BeforeAll
  static void needTheFiles() {
    String absent =
        "Skipped: there are no public test files in " + DATA + ". Set PGCHUTE_TEST_DATA.";
    if (!Files.isDirectory(DATA)) {
      System.err.println(absent);
    }
    assumeTrue(Files.isDirectory(DATA), absent);
    db = TestDatabase.create();
  }

  @AfterAll
  static void dropTheDatabase() {
    if (db != null) {
      db.close();
    }
  }

  @Test
  void everyFileHasAnOutcome() throws IOException {
    try (Stream<Path> files = Files.walk(DATA);
        InputStream outcomes = getClass().getResourceAsStream(OUTCOMES)) {
      List<String> listed =
          new String(outcomes.readAllBytes(), UTF_8)
              .lines()
              .map(line -> line.split(" ")[0])
              .toList();
      assertThat(files.filter(Files::isRegularFile).map(file -> DATA.relativize(file).toString()))
          .filteredOn(name -> !name.matches("\\..*|README.md|.*/LICENSE.*|csv-spectrum/json/.*"))
          .isNotEmpty()
          .isSubsetOf(listed);
    }
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvFileSource(resources = OUTCOMES, delimiter = '|')
  void fileLoadsRightOrIsRefusedForItsCause(String name, String options, String outcome)
      throws Exception {
    Path file = DATA.resolve(name);
    LoadResult result = create(file, options);
    String[] words = outcome.split(" ", 2);
    if (words[0].endsWith(":")) {
      assertThat(result.state()).as("%s", result).isEqualTo(LoadState.FAILED);
      assertThat(Objects.toString(result.error().line(), "-") + ": " + result.error().message())
          .startsWith(words[0])
          .contains(words[1]);
      assertThat(db.value("select to_regclass('t')")).isEqualTo("∅");
      return;
    }
    assertThat(result.error()).isNull();
    if (outcome.equals("json")) {
      Path json = DATA.resolve(name.replace("/csvs/", "/json/").replace(".csv", ".json"));
      assertThat(storedAsJson()).isEqualTo(JSON.std.listFrom(json.toFile()));
    } else {
      assertStored(read(file, outcome.split(" ")));
    }
  }

  private static LoadResult create(Path file, String options) throws Exception {
    db.execute("drop table if exists t");
    String pairs = "table t create true " + Objects.toString(options, "").replace('=', ' ');
    LoadSpec spec = Inputs.spec(pairs.strip().split(" "));
    Source source = FileSource.of(file, file.getFileName().toString());
    return DirectRoute.requiringLedger(Database.resolve(db.uri(), Map.of()))
        .load(new Load(UUID.randomUUID(), spec, List.of(source)), Progress.Listener.NONE);
  }

  private static List<Object> storedAsJson() throws IOException {
    return JSON.std.listFrom(
        db.value(
            "select json_agg((select json_object_agg(key, value) from json_each_text(to_json(t)))"
                + " order by ctid) from t"));
  }

  /** Every value comes back as the file spells it, and only an empty field can have no column. */
  private static void assertStored(List<List<String>> expected) throws SQLException {
    List<List<String>> stored = new ArrayList<>();
    try (Connection connection = db.connect();
        ResultSet rows =
            connection.createStatement().executeQuery("select * from t order by ctid")) {
      while (rows.next() && stored.size() < expected.size()) {
        List<String> fields = expected.get(stored.size());
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          String value = Objects.toString(rows.getString(column), "");
          boolean sameTruth =
              rows.getObject(column) instanceof Boolean truth
                  && fields.get(column - 1).toLowerCase(Locale.ROOT).equals(truth.toString());
          row.add(sameTruth ? fields.get(column - 1) : value);
        }
        while (row.size() < fields.size()) {
          row.add("");
        }
        stored.add(row);
      }
    }
    assertThat(stored).containsExactlyElementsOf(expected);
    assertThat(db.value("select count(*) from t")).isEqualTo(Integer.toString(expected.size()));
  }

  private static List<List<String>> read(Path file, String[] outcome) throws IOException {
    char delimiter = Map.of("tab", "\t", "bar", "|").getOrDefault(outcome[1], outcome[1]).charAt(0);
    String text;
    try (InputStream in = decompressed(file)) {
      text = new String(in.readAllBytes(), Charset.forName(outcome[2])).replaceFirst("^\ufeff", "");
    }
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .ofCsvRecord(text)
        .stream()
        .map(record -> record.getFields())
        .skip(outcome[0].equals("header") ? 1 : 0)
        .filter(fields -> !String.join("", fields).isEmpty())
        .toList();
  }

  private static InputStream decompressed(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    if (file.toString().endsWith(".zst")) {
      return new ZstdInputStream(in);
    }
    return file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in;
  }
}

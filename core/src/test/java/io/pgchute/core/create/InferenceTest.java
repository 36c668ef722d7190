package io.pgchute.core.create;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.db.TableName;
import io.pgchute.core.db.UsableNames;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.Chunk;
import io.pgchute.core.input.ChunkReader;
import io.pgchute.core.input.Inputs;
import io.pgchute.core.input.NewTable;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @AutoClose private static final TestDatabase DB = TestDatabase.create();

  private static NewTable draft(String text, String options) {
    String[] pairs =
        options == null ? new String[0] : options.replaceAll("=(\\S*)", " $1").split(" ");
    LoadSpec spec = Inputs.spec(pairs);
    try (ChunkReader reader =
        ChunkReader.open(Inputs.source(new ByteArrayInputStream(text.getBytes(UTF_8))), 0, spec)) {
      Sample sample = new Sample();
      for (Chunk chunk = reader.next();
          chunk != null && sample.wantsMore();
          chunk = reader.next()) {
        sample.add(chunk);
      }
      return Inference.draft(spec, reader.head(), sample);
    }
  }

  private static String columns(NewTable table) {
    assertThat(table.refusal()).isNull();
    return table.columns().stream()
        .map(c -> c.name() + " " + c.type())
        .collect(Collectors.joining(", "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bigint      | 0;-5;123456789012345                    |
          bigint      | "1";"";"2"                              |
          bigint      | 1;NA                                    | null=NA
          bigint      | 1;"NA"                                  | null=NA force-null=v
          numeric     | 1;-0.50;1.5E7;1e-05                     |
          boolean     | true;FALSE                              |
          date        | 2024-02-29;0001-01-01                   |
          date        | 3/4/2026;31.12.2026;2026-01-01          | date-order=dmy
          date        | 2026/3/4                                | date-order=ymd
          timestamp   | 2026-01-01T23:59:59.1234560;2026-01-01 9:30 |
          timestamptz | 2026-01-01T00:00Z;2026-01-01 00:00:00 -0530;2026-01-01 00:00+02 |
          numeric     | 1;-0,50                                 | decimal-comma=true
          text        | 1;1.234                                 | decimal-comma=true
          date        | 3.4.26                                  | date-format=v=%d.%m.%y
          timestamp   | 3.4.26-10                               | date-format=v=%d.%m.%y-%H
          timestamptz | 3.4.26-10+0200                          | date-format=v=%d.%m.%y-%H%z
          time        | 10h30                                   | date-format=v=%Hh%M
          uuid        | 1                                       | type=v=uuid
          text        | 1                                       | type=*=text
          text        | 1;;2                                    | null=NA
          text        | 1;""                                    |
          text        | ;                                       |
          text        | 1;007                                   |
          text        | 00.5                                    |
          text        | +1                                      |
          text        | -0                                      |
          text        | .5                                      |
          text        | 5.                                      |
          text        | 1;" 2"                                  |
          text        | 12E45                                   |
          text        | 1.5;NaN                                 |
          text        | 4111111111111111                        |
          text        | 1,5                                     |
          text        | 1;true                                  |
          text        | t;f                                     |
          text        | 2023-02-29                              |
          text        | 0000-01-01                              |
          text        | 03/04/2026                              |
          text        | 13/04/2026                              | date-order=mdy
          text        | 03/04/65                                | date-order=dmy
          text        | 2026-01-01;2026-01-01 10:00             |
          text        | 2026-01-01 10:00;2026-01-01 10:00Z      |
          text        | 2026-01-01 10:00:00.1234567             |
          text        | 2026-01-01 24:00                        |
          text        | 2016-12-31 23:59:60                     |
          text        | 2026-01-01 10:00 CET                    |
          """)
  void typeIsOneThatKeepsEveryValue(String type, String values, String options) {
    String text = "k\tv\nk\t" + values.replace(";", "\nk\t") + "\n";
    assertThat(columns(draft(text, options))).isEqualTo("k text, v " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,city;Ann,Oslo      | name text, city text               | --header none
          land,2025,n;Peru,5,6    | land text, _2025 bigint, n bigint  |
          Ann,30;Bob,31           | column_1 text, column_2 bigint     | --header names
          NA,1;2,3                 | column_1 text, column_2 bigint     | --header names
          a,,;1,,;2,3,            | a bigint, unnamed_2 bigint         |
          a,b;1,2;x;3,4,5         | a bigint, b bigint                 |
          n,d;1,NA;2,5            | n bigint, d text                   | under --null 'NA' --null ''
          n,d;1,3/4/26            | n bigint, d text                   | --date-order
          n,d;1,"1,5"             | n bigint, d text                   | --decimal-comma
          """)
  void firstLineIsAHeaderUnlessItHoldsValuesAndADoubtGetsANote(
      String lines, String columns, String option) {
    NewTable table = draft(lines.replace(';', '\n'), null);

    assertThat(columns(table)).isEqualTo(columns);
    if (option == null) {
      assertThat(table.notes()).isEmpty();
    } else {
      assertThat(table.notes()).anyMatch(note -> note.contains(option));
    }
  }

  @Test
  void sampleEndsAtTheSameRecordWhateverTheChunkSize() {
    String start = "n\n" + "1\n".repeat(Sample.MAX_RECORDS - 2);
    for (String size : List.of("1", "1001", "1MiB")) {
      assertThat(columns(draft(start + "x\n", "chunk-size=" + size))).isEqualTo("n text");
      assertThat(columns(draft(start + "1\nx\n", "chunk-size=" + size))).isEqualTo("n bigint");
    }
  }

  @Test
  void whatCannotBeATableIsRefusedWithItsCause() {
    assertThat(draft("a,".repeat(1600) + "a\n", null).refusal()).contains("1600 columns");
    assertThat(draft("a\n1\n", "type=b=text").refusal()).contains("--type names \"b\"");
    assertThat(draft("a,b\n1,2\n", "set=a=1").refusal()).contains("--set names \"a\"");
    assertThatThrownBy(() -> draft("a\n", "type=a=int);drop"))
        .hasMessageContaining("bigint, numeric");
  }

  @Test
  void draftFromATopicIsReadBackAndNotTrusted() {
    StreamHead head = new StreamHead("f", Dialect.CSV, List.of("a"), List.of());
    StreamHead drafted = head.withNewTable(draft("a\nx\n", null));
    assertThat(StreamHead.fromJson(JsonObject.parse(drafted.toJson().toString())))
        .isEqualTo(drafted);
    assertThat(head.toJson().names()).doesNotContain("newTable");

    for (NewTable.Column column :
        List.of(
            new NewTable.Column("a", "int default f()", true),
            new NewTable.Column("a\" int", "text", true))) {
      StreamHead forged = head.withNewTable(new NewTable(List.of(column), List.of(), null));
      assertThatThrownBy(() -> Definition.of(new TableName("s", "t"), forged))
          .hasMessageContaining("cannot make");
    }
  }

  /**
   * The server is the judge: it takes each typed value, and gives a number back as it was spelled.
   */
  @Test
  void damagedValueIsTextOrStillOfItsType() {
    List<String> seeds =
        List.of("-120", "10.50", "2024-02-29", "2026-12-31 23:59:59.5", "2026-01-31T10:00+05:30");
    String alphabet = "0123456789-+.:/ TZ";
    Shapes shapes = new Shapes(LoadSpec.EMPTY);
    Random random = new Random(30);
    List<String> changed = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder(seeds.get(i % seeds.size()));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        String put =
            random.nextInt(4) == 0 ? "" : "" + alphabet.charAt(random.nextInt(alphabet.length()));
        text.replace(at, at + random.nextInt(2), put);
      }
      Shape shape = shapes.of(text.toString().getBytes(UTF_8), 0, text.length());
      String stored = "'" + text + "'::" + shape.type().label() + "::text";
      switch (shape) {
        case WHOLE, DECIMAL, DATE -> changed.add("nullif(" + stored + ", '" + text + "')");
        case TIMESTAMP -> changed.add("nullif(left(" + stored + ", 10), left('" + text + "', 10))");
        case TIMESTAMP_WITH_OFFSET -> changed.add("nullif(" + stored + " is null, false)::text");
        default -> {}
      }
    }
    assertThat(changed).hasSizeGreaterThan(2000);
    assertThat(
            DB.rows(
                "select v from unnest(array["
                    + String.join(",", changed)
                    + "]) v where v is not null"))
        .isEmpty();
  }

  @Test
  void everyKeyWordAndAnyHeaderGiveNamesThatWorkWithoutQuotes() {
    List<String> header = new ArrayList<>(DB.rows("select word from pg_get_keywords()"));
    header.addAll(List.of("xmin", "ctid", "", " ", "%", "#", "A", "a", "a_2", "1st", "it's", "名前"));
    header.addAll(
        List.of("é".repeat(40) + "1", "é".repeat(40) + "2", "x".repeat(70), "x".repeat(70)));
    List<String> names = UsableNames.ofHeader(header);

    DB.execute("create table names (" + String.join(" int, ", names) + " int)");

    assertThat(
            DB.rows(
                "select attname from pg_attribute where attrelid = 'names'::regclass and attnum > 0 order by attnum"))
        .isEqualTo(names);
    assertThat(names).allMatch(name -> UsableNames.of(name).equals(name));
  }

  /** Tables that were created earlier have these names, and later files must find them. */
  @Test
  void namesNeverChange() {
    assertThat(
            UsableNames.ofHeader(
                List.of(
                    "Unit Price ($)",
                    "order",
                    "2024 Total",
                    "a",
                    "a",
                    "",
                    "Don't",
                    "n",
                    "n %",
                    "Id",
                    "id")))
        .containsExactly(
            "unit_price",
            "order_",
            "_2024_total",
            "a",
            "a_2",
            "unnamed_6",
            "dont",
            "n",
            "n_5e93",
            "id_490a",
            "id");
  }
}

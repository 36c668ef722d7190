package io.pgchute.core.export.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.export.ExportManifest;
import io.pgchute.core.export.Selection;
import io.pgchute.core.export.output.Compression;
import io.pgchute.core.export.output.Output;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportQueriesTest extends WithExport {
  @Test
  void aQueryKeepsItsOrderAndSaysThatItRunsAsOneStream() {
    Exported all =
        export(
            Selection.ofQuery(
                "select g from generate_series(1, 5) g order by 1 desc; -- last", null),
            4);
    assertThat(all.text()).isEqualTo("g\n5\n4\n3\n2\n1\n");
    assertThat(all.manifest().notes()).singleElement().asString().contains("one stream");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id",
        "id / 7.0",
        "(array['NaN', 'Infinity', '-0', '0.1', '1e-300'])[id % 5 + 1]::float8",
        "'it''s \\' || md5(id::text)",
        "md5(id::text)::uuid",
        "timestamptz '2026-03-29' + id * interval '1.5 seconds'",
        "id % 2 = 0",
        "md5(id::text)::char(2)",
        "array[id % 9, null]",
        "row(id % 3, null)::pair",
        "row(null, null)::pair",
        "7",
        "null::int"
      })
  void aSplitQueryGivesEachRowOnceWhateverItsKey(String key) {
    DB.execute("create type pair as (a int, b int)");
    DB.execute(
        "create table t as select id, case when id % 10 > 0 then "
            + key
            + " end \"K y\" from generate_series(1, 3000) id");
    Exported all = export(Selection.ofQuery("table t", "K y"), 4);
    assertThat(
            all.lines().stream()
                .map(line -> line.split(",")[0])
                .sorted(Comparator.comparing(Integer::valueOf))
                .toList())
        .isEqualTo(numbers(3000));
  }

  @Test
  void aSplitQuerySharesItsRowsOutEvenlyDespiteSkew() {
    DB.execute("create table t as select id::bigint * id * id id from generate_series(1, 3000) id");
    ExportManifest manifest =
        run(
            DB.uri(),
            Selection.ofQuery("table t", "id"),
            3,
            Compression.NONE,
            Output.toFolder(folder.resolve("out"), false));
    assertThat(manifest.tables().get(0).files())
        .hasSize(3)
        .allMatch(file -> Math.abs(file.rows() - 1000) < 5);
  }

  @Test
  void aSplitQueryThatGivesOtherRowsEachTimeFails() {
    String query =
        "select g from generate_series(1, 100) g where current_query() like 'copy%' or g < 60";
    assertThat(
            failure(
                ErrorCode.INCOMPLETE,
                () ->
                    run(
                        DB.uri(),
                        Selection.ofQuery(query, "g"),
                        2,
                        Compression.NONE,
                        Output.toFile(folder.resolve("q"), false))))
        .hasMessageContaining("59 rows as a whole and 100 in parts");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aSplitColumnMustBeOneOfTheQuerys() {
    assertThat(
            failure(
                ErrorCode.USAGE, () -> export(Selection.ofQuery("select 1 a, 2 b", "a; drop"), 1)))
        .hasMessageContaining("the columns are a, b");
    assertThat(failure(ErrorCode.USAGE, () -> export(Selection.ofQuery("select 1 a, 2 a", "a"), 2)))
        .hasMessageContaining("two columns");
  }

  @Test
  void aQuerysTypesKeepTheirSizes() {
    String query =
        "select 1::numeric(6,2) a, 1::numeric b, ''::varchar(3) c, ''::varchar d, ''::char(2) e, '{}'::int[] f";
    assertThat(export(Selection.ofQuery(query, null), 1).manifest().tables().get(0).columns())
        .map(ExportManifest.Column::type)
        .containsExactly(
            "numeric(6,2)",
            "numeric",
            "character varying(3)",
            "character varying",
            "character(2)",
            "integer[]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select ';' -- ; )",
        "select $x$;$x$ /* ( /* ; */ ) */ ;; ",
        "select left(E';\\'', 1) \"a;)\"",
        "select ';' where '{\"a\": 1}'::jsonb ? 'a'",
        "/* first */ VALUES(';')",
        "(select';')",
        "with a as (values (';')) table a"
      })
  void punctuationInAQuerysTextsAndCommentsIsText(String query) {
    assertThat(export(Selection.ofQuery(query, null), 1).lines()).containsExactly(";");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from t returning *",
        "with gone as (delete from t returning *) table gone",
        "select 1; commit; delete from t",
        "select 1) q; commit; delete from t; select * from (select 1",
        "select wipe()",
        "select nextval('s')"
      })
  void aQueryCannotWrite(String query) {
    DB.execute(
        "create table t as select 1 id; create sequence s;"
            + "create function wipe() returns int language sql as 'delete from t returning 1'");
    assertThatThrownBy(() -> export(Selection.ofQuery(query, null), 1))
        .isInstanceOfSatisfying(
            LoadException.class, e -> assertThat(e.code().isOutage()).isFalse());
    assertThat(DB.value("select count(*) from t, s where not is_called")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"selec", "delete", "orders"})
  void aQueryThatIsNoSelectIsBlamedOnItsFirstWord(String word) {
    Selection wrong = Selection.ofQuery("-- select\n" + word + " from t", null);
    assertThat(failure(ErrorCode.USAGE, () -> export(wrong, 1)))
        .hasMessage("The query must be a SELECT, but starts with \"" + word + "\".");
  }

  @Test
  void aQueryThatFailsHalfWayLeavesNothing() {
    Selection failing =
        Selection.ofQuery("select 1 / (200000 - g) from generate_series(1, 300000) g", null);
    assertThat(
            failure(
                ErrorCode.DATABASE,
                () ->
                    run(
                        DB.uri(),
                        failing,
                        2,
                        Compression.GZIP,
                        Output.toFile(folder.resolve("q"), false))))
        .hasMessage("Cannot export the query: division by zero.");
    assertThat(folder).isEmptyDirectory();
  }
}

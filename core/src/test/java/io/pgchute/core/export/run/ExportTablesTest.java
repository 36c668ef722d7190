package io.pgchute.core.export.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.ZstdInputStream;
import io.pgchute.core.db.Sql;
import io.pgchute.core.export.ExportManifest;
import io.pgchute.core.export.Selection;
import io.pgchute.core.export.output.Compression;
import io.pgchute.core.export.output.Output;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

class ExportTablesTest extends WithExport {
  /** About 3,000 pages, and so three ranges, for few bytes of output. */
  private static final String SPARSE = " (id int) with (fillfactor = 10)";

  private static final int ROWS = 66_000;

  private static void fill(String table) {
    DB.execute("insert into " + table + " select generate_series(1, " + ROWS + ")");
  }

  private static void partition() {
    DB.execute(
        "create table t (id int) partition by range (id);"
            + "create table a partition of t for values from (0) to (50000) with (fillfactor = 10);"
            + "create table b partition of t default partition by hash (id);"
            + "create table b0 partition of b for values with (modulus 2, remainder 0);"
            + "create table b1 partition of b for values with (modulus 2, remainder 1);"
            + "create table empty partition of t for values from (-9) to (0)");
    fill("t");
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void anUnchangedTableGivesTheSameBytesWithAnyWorkers(Compression compression) throws Exception {
    DB.execute("create table t as select id, md5(id::text) v from generate_series(1, 250000) id");
    DB.execute("delete from t where id % 7 = 0; update t set v = null where id % 100 = 0");
    Set<String> hashes = new HashSet<>();
    for (int workers : new int[] {1, 2, 5}) {
      Path file = folder.resolve(workers + ".csv");
      ExportManifest manifest =
          run(DB.uri(), Selection.ofTables("t"), workers, compression, Output.toFile(file, false));
      String hash =
          HexFormat.of()
              .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
      assertThat(manifest.tables().get(0).files())
          .containsExactly(
              new ExportManifest.File(workers + ".csv", 214_286, Files.size(file), hash));
      hashes.add(hash);
    }
    assertThat(hashes).hasSize(1);
    InputStream stored = Files.newInputStream(folder.resolve("5.csv"));
    try (InputStream plain =
            switch (compression) {
              case NONE -> stored;
              case GZIP -> new GZIPInputStream(stored);
              case ZSTD -> new ZstdInputStream(stored);
            };
        Connection connection = DB.connect()) {
      ByteArrayOutputStream copied = new ByteArrayOutputStream();
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("copy t to stdout (format csv, header)", copied);
      assertThat(Arrays.equals(plain.readAllBytes(), copied.toByteArray()))
          .as("COPY's bytes")
          .isTrue();
    }
  }

  @Test
  void theManifestBesideTheFileTellsTheQueryTheColumnsAndTheSnapshot() throws Exception {
    DB.execute(
        "create domain code as varchar(3); create table t (n numeric(6,2), c code); insert into t values (1, 'a')");
    long running;
    try (Connection writer = DB.connect()) {
      writer.setAutoCommit(false);
      running = Sql.number(writer, "select txid_current()");
      long later = Long.parseLong(DB.value("select txid_current()"));
      run(
          DB.uri(),
          Selection.ofTables("t"),
          2,
          Compression.NONE,
          Output.toFile(folder.resolve("t.csv"), false));
      assertThat(entries()).containsExactly("t.csv", "t.csv.manifest.json");
      ExportManifest manifest =
          ExportManifest.fromJson(
              JsonObject.parse(Files.readString(folder.resolve("t.csv.manifest.json"))));
      assertThat(manifest.snapshot().inProgress()).contains(running);
      assertThat(manifest.snapshot().xmin()).isLessThanOrEqualTo(running);
      assertThat(manifest.snapshot().xmax()).isGreaterThan(later);
      assertThat(
              DB.value(
                  "select '"
                      + manifest.snapshot().walPosition()
                      + "' <= pg_current_wal_insert_lsn()"))
          .isEqualTo("t");
      assertThat(manifest.tables().get(0).query())
          .isEqualTo("select \"n\", \"c\" from \"public\".\"t\"");
      assertThat(manifest.tables().get(0).columns())
          .containsExactly(
              new ExportManifest.Column("n", "numeric(6,2)"),
              new ExportManifest.Column("c", "code"));
    }
  }

  @Test
  void rowsKeepTheirStoredOrderThoughAnIndexHoldsThemAll() {
    DB.execute(
        "create table t as select id, repeat('x', 900) pad from generate_series(3000, 1, -1) id;"
            + "create index on t (id)");
    // A backend of an earlier export may not have exited yet, and its snapshot holds VACUUM back.
    await()
        .untilAsserted(
            () -> {
              DB.execute("vacuum (freeze, analyze) t");
              assertThat(DB.rows("explain select id from t").get(0)).contains("Index Only Scan");
            });

    assertThat(export(listing("id"), 1).lines()).startsWith("3000", "2999");
  }

  @Test
  void aPartitionedTableGivesEachRowOnce() {
    partition();
    Exported all = export("t");
    assertThat(all.lines().stream().sorted(Comparator.comparing(Integer::valueOf)).toList())
        .isEqualTo(numbers(ROWS));
    assertThat(all.notes()).isEmpty();
    assertThat(export(Selection.ofTables("t"), 1).text()).isEqualTo(all.text());
  }

  @Test
  void aGrantOnTheParentAloneIsEnough() {
    partition();
    DB.execute("grant select on t to " + READER.name());
    Exported all = export(READER.uri(), Selection.ofTables("t"), 3);
    assertThat(all.lines().stream().sorted(Comparator.comparing(Integer::valueOf)).toList())
        .isEqualTo(numbers(ROWS));
    assertThat(all.notes()).isEmpty();
    assertThat(export(READER.uri(), Selection.ofTables("t"), 1).text()).isEqualTo(all.text());
  }

  @Test
  void aParentsPolicyIsNotEscapedThroughItsPartitions() {
    partition();
    DB.execute("grant select on all tables in schema public to " + READER.name());
    DB.execute("alter table t enable row level security; create policy few on t using (id <= 3)");
    assertThat(
            failure(ErrorCode.NOT_ALLOWED, () -> export(READER.uri(), Selection.ofTables("t"), 2)))
        .hasMessageContaining("public.t")
        .hasMessageContaining("--accept-row-security");
    failure(
        ErrorCode.NOT_ALLOWED, () -> export(READER.uri(), Selection.ofQuery("table t", null), 2));
    Selection accepted = new Selection(List.of("t"), null, null, null, true, null, Duration.ZERO);
    Exported seen = export(READER.uri(), accepted, 2);
    assertThat(seen.lines()).isEqualTo(numbers(3));
    assertThat(seen.notes()).contains("Row security applies to public.t");
  }

  @Test
  void inheritingTablesGiveTheirParentsColumnsOnce() {
    DB.execute(
        "create table t (id int); create table a (x text) inherits (t); create table b () inherits (t);"
            + "create table ab () inherits (a, b); insert into t values (1); insert into a values (2, 'x');"
            + "insert into b values (3); insert into ab values (4, 'y')");
    assertThat(export("t").text()).isEqualTo("id\n1\n2\n3\n4\n");
  }

  @Test
  void aPartitionWithItsColumnsInAnotherOrderIsReadByName() {
    DB.execute(
        "create table t (a int, b int) partition by list (a); create table p (b int, a int);"
            + "alter table t attach partition p default; insert into t values (1, 2)");
    assertThat(export("t").text()).isEqualTo("a,b\n1,2\n");
  }

  @Test
  void viewsRunAsOneStreamAndSaySo() {
    DB.execute("create table t" + SPARSE + "; create view v as select id from t order by id desc");
    fill("t");
    DB.execute("create materialized view m as select id from t where id < 3");
    Exported view = export("v");
    assertThat(view.lines()).hasSize(ROWS).startsWith("66000", "65999");
    assertThat(view.manifest().notes())
        .singleElement()
        .asString()
        .contains("one stream", "--split-column");
    assertThat(export("m").text()).isEqualTo("id\n1\n2\n");
    Selection split = new Selection(List.of("v"), null, "id", null, false, null, Duration.ZERO);
    assertThat(new HashSet<>(export(split, 3).lines())).isEqualTo(new HashSet<>(numbers(ROWS)));
  }

  @Test
  void emptyTablesGiveTheirHeader() {
    DB.execute("create table t (id int); create table hollow (id int) partition by list (id)");
    assertThat(export("t").text()).isEqualTo("id\n");
    assertThat(export("hollow").text()).isEqualTo("id\n");
  }

  @Test
  void generatedColumnsAreLeftOutUnlessListed() {
    DB.execute(
        "create table t (id int, gone int, \"N\" int, twice int generated always as (\"N\" * 2) stored);"
            + "alter table t drop gone; insert into t values (40, 3)");
    assertThat(export("t").text()).isEqualTo("id,N\n40,3\n");
    assertThat(export(listing("TWICE, N"), 2).text()).isEqualTo("twice,N\n6,3\n");
    assertThat(failure(ErrorCode.USAGE, () -> export(listing("gone"), 1)))
        .hasMessageContaining("id, N, twice");
  }

  @Test
  void aGrantOnSomeColumnsExportsThose() {
    DB.execute(
        "create table t as select 1 id, 2 secret; grant select (id) on t to " + READER.name());
    assertThat(export(READER.uri(), listing("id"), 2).text()).isEqualTo("id\n1\n");
    failure(ErrorCode.NOT_ALLOWED, () -> export(READER.uri(), Selection.ofTables("t"), 2));
  }

  @Test
  void aFolderGetsACompleteFileForEachWorkerAndParentsFirst() throws IOException {
    partition();
    DB.execute(
        "alter table t add primary key (id); create table \"../Child\" (id int references t)");
    Path out = folder.resolve("out");
    ExportManifest manifest =
        run(
            DB.uri(),
            Selection.ofTables("\"../Child\"", "t"),
            3,
            Compression.NONE,
            Output.toFolder(out, false));
    assertThat(entries()).containsExactly("out", "out.manifest.json");
    assertThat(out.resolve("manifest.json"))
        .hasSameBinaryContentAs(folder.resolve("out.manifest.json"));
    assertThat(manifest.tables())
        .map(ExportManifest.Table::table)
        .containsExactly("public.t", "public.\"../Child\"");
    assertThat(out.resolve("public..._Child.csv")).hasContent("id");
    List<String> rows = new ArrayList<>();
    assertThat(manifest.tables().get(0).files()).hasSize(3);
    for (ExportManifest.File file : manifest.tables().get(0).files()) {
      List<String> lines = Files.readAllLines(out.resolve(file.name()));
      assertThat(lines).startsWith("id").hasSize((int) file.rows() + 1);
      rows.addAll(lines.subList(1, lines.size()));
    }
    assertThat(rows).isEqualTo(export("t").lines());
  }

  @Test
  void rowsThatWouldBeExportedTwiceAreRefused() {
    partition();
    for (Selection twice :
        List.of(Selection.ofTables("t", "public.T"), Selection.ofTables("b0", "t"))) {
      assertThat(
              failure(
                  ErrorCode.USAGE,
                  () ->
                      run(
                          DB.uri(),
                          twice,
                          2,
                          Compression.NONE,
                          Output.toFolder(folder.resolve("o"), false))))
          .hasMessageContaining("twice");
    }
    assertThat(folder).isEmptyDirectory();
    assertThat(failure(ErrorCode.NO_SUCH_TABLE, () -> export("nowhere")))
        .hasMessageContaining("Check its spelling")
        .hasMessageNotContaining("--create");
    for (String several : List.of("a,b", "public.*")) {
      assertThat(failure(ErrorCode.NO_SUCH_TABLE, () -> export(several)))
          .hasMessageContaining("Name each table by itself");
    }
  }

  @Test
  void aWorkerThatCannotLogInLeavesItsShareToTheOthers() {
    TestDatabase.Role lone = DB.createRole();
    DB.execute(
        "create table t as select generate_series(1, 900000) id; grant select on t to public");
    DB.execute("alter role " + lone.name() + " connection limit 1");
    assertThat(export(lone.uri(), Selection.ofTables("t"), 3).lines()).isEqualTo(numbers(900_000));
  }

  private static Selection listing(String columns) {
    return new Selection(List.of("t"), null, null, columns, false, null, Duration.ZERO);
  }
}

package io.pgchute.core.write.partition;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.batch.Batch;
import io.pgchute.core.batch.RowLines;
import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Relation;
import io.pgchute.core.db.Sql;
import io.pgchute.core.format.Dialect;
import io.pgchute.core.input.StreamHead;
import io.pgchute.core.plan.Plan;
import io.pgchute.core.plan.Target;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.write.partition.RandomTree.Kind;
import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** The oracle is the partition in which the server itself stores a row. */
@Timeout(120)
class RouterTest {
  @AutoClose private static final TestDatabase DB = TestDatabase.create();
  private static final int ROWS = 150;
  private static final int COPY_HEADER = 19;
  private static final Map<Kind, List<String>> LITERALS = new HashMap<>();

  private static final String STORE =
      """
      do $$ declare one sent; begin
        for one in select * from sent loop
          begin insert into t (%s) select one.*; exception when check_violation then null; end;
        end loop;
      end $$""";

  @BeforeAll
  static void makeRows() {
    DB.execute(RandomTree.TYPES);
    StringBuilder columns = new StringBuilder("id");
    for (Kind kind : RandomTree.KINDS) {
      LITERALS.put(
          kind,
          DB.rows(
              "create temp table v (v %s); insert into v select unnest(%s)::%s; select quote_literal(v) from v group by v order by v.v"
                  .formatted(kind.type(), kind.values(), kind.raw())));
      columns.append(
          ", (%1$s)[1 + abs(hashtext(id || '%2$s') %% (cardinality(%1$s) + 1))]::%3$s as %2$s"
              .formatted(kind.values(), kind.name(), kind.raw()));
    }
    DB.execute(
        "create table sent as select " + columns + " from generate_series(1, " + ROWS + ") id");
  }

  static Stream<Arguments> keys() {
    return RandomTree.KINDS.stream()
        .flatMap(
            kind ->
                Stream.of("range", "list", "hash")
                    .map(strategy -> Arguments.of(kind.name(), strategy)));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void rowsGoWhereTheServerPutsThem(String column, String strategy) throws Exception {
    Kind first =
        RandomTree.KINDS.stream()
            .filter(kind -> kind.name().equals(column))
            .findFirst()
            .orElseThrow();
    long seed = (column + strategy).hashCode() + Long.getLong("pgchute.seed", 0);
    String tree = new RandomTree(seed, LITERALS).create(first, strategy);
    List<String> columns =
        Stream.concat(Stream.of("id"), RandomTree.KINDS.stream().map(Kind::name)).toList();
    try (Connection connection = DB.connect()) {
      connection.setAutoCommit(false);
      Sql.execute(
          connection, "set time zone 'UTC';" + tree + STORE.formatted(String.join(", ", columns)));
      Sql.execute(
          connection,
          "set time zone 'Europe/Amsterdam'; set datestyle = 'ISO, DMY'; set standard_conforming_strings = "
              + (seed % 2 == 0));
      Relation root = Catalog.find(connection, "t");
      List<Long> stored =
          Sql.list(
              connection,
              "select t.tableoid from sent left join t using (id) order by id",
              row -> row.getLong(1));

      assertThat(routed(connection, root, columns)).as(tree).hasSize(ROWS).isEqualTo(stored);
      Optional<String> covered = Coverage.of(connection, root);
      assertThat(covered.isPresent() || tree.matches("(?s).*by (hash|range \\(\\w+,).*")).isTrue();
      if (covered.isPresent()) {
        String typed =
            RandomTree.KINDS.stream()
                .map(kind -> kind.name() + " " + kind.type())
                .collect(Collectors.joining(", "));
        Sql.execute(
            connection,
            "create table staged (id int, " + typed + "); insert into staged table sent");
        assertThat(
                Sql.text(
                    connection, "select id from staged where " + covered.get() + " order by id"))
            .as(tree)
            .isEqualTo(Sql.text(connection, "select id from t order by id"));
      }
      connection.rollback();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          range ((i + 1))              | from (1) to (2)     | partitioned by an expression
          range (f)                    | from (1) to (2)     | has the type double precision
          range (v text_pattern_ops)   | from ('a') to ('b') | has an operator class of its own
          range (v bpchar_ops)         | from ('a') to ('b') | has an operator class of its own
          range (v collate other)      | from ('a') to ('b') | by a collation other than "C"
          list (v collate other)       | in ('a')            |
          range (v collate "POSIX")    | from ('a') to ('b') |
          """)
  void saysWhatOnlyTheServerCanJudge(String key, String bound, String doubt) throws SQLException {
    try (Connection connection = DB.connect()) {
      connection.setAutoCommit(false);
      Sql.execute(
          connection,
          "create collation other (provider = icu, locale = 'en');"
              + ("create table t (i int, f float8, v varchar) partition by " + key)
              + ("; create table p partition of t for values " + bound));
      Router router =
          Router.of(connection, PartitionTree.read(connection, Catalog.find(connection, "t")));

      assertThat(router.doubt().isPresent()).isEqualTo(doubt != null);
      router.doubt().ifPresent(why -> assertThat(why).contains(doubt));
    }
  }

  /** The OID of each row's leaf, or 0. */
  private static List<Long> routed(Connection connection, Relation root, List<String> columns)
      throws SQLException, IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    CopyManager copies = connection.unwrap(PGConnection.class).getCopyAPI();
    copies.copyOut("copy (table sent order by id) to stdout (format binary)", file);
    ByteBuffer rows =
        ByteBuffer.wrap(file.toByteArray(), COPY_HEADER, file.size() - COPY_HEADER - 2);
    List<ByteBuffer> cut = List.of(rows.slice(COPY_HEADER, 7), rows.position(COPY_HEADER + 7));
    StreamHead head = new StreamHead("f", Dialect.CSV, columns, List.of());
    Plan plan = Plan.of(Target.read(connection, root, LoadSpec.EMPTY), LoadSpec.EMPTY, head);
    Router router = Router.of(connection, PartitionTree.read(connection, root));
    assertThat(router.doubt(plan)).isEmpty();
    List<Long> oids = new ArrayList<>();
    router.route(
        plan,
        new Batch(null, plan.fingerprint(), ROWS, 0, new RowLines(), cut, null, "", 0),
        (leaf, first, count, bytes, start, end) ->
            oids.addAll(
                Collections.nCopies(
                    count, leaf < 0 ? 0 : router.tree().leaves().get(leaf).relation().oid())));
    return oids;
  }
}

package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pgchute.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks after an aimed fault, shown a database that is wrong in each way that they name. */
class InquestTest {
  private static final Subject SUBJECT =
      new Subject("t", new Shot(Moment.IN_COPY, Recipe.APPEND, Shot.Route.DIRECT, Strike.KILL, 0));
  private static final String LOAD =
      "insert into t select id, 'new ' || id from generate_series(1000, 3999, 2) id;";
  private static final String RECORD =
      "insert into pgchute.loads values ('public.t', 'committed', 1500, '[]', now());";

  @AutoClose private final TestDatabase database = TestDatabase.create();
  private final Sql sql = new Sql(database.jdbcUrl(), database.password());
  private Inquest inquest;

  @BeforeEach
  void createTheTableAndALedger() throws SQLException {
    database.execute(
        "create schema pgchute; create table pgchute.loads"
            + " (table_name text, state text, rows_loaded int8, notes json, started_at timestamptz)");
    SUBJECT.create(sql, database.user());
    inquest = Inquest.open(sql, SUBJECT);
  }

  @Test
  void acceptsTheOldTableAndTheNew() throws SQLException {
    assertThat(inquest.hold(1)).isEqualTo(Inquest.State.OLD);
    database.execute(LOAD + RECORD);
    assertThat(inquest.hold(1)).isEqualTo(Inquest.State.NEW);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Neither old nor new       | LOAD RECORD delete from t where id between 1000 and 1500 and id % 2 = 0
          Neither old nor new       | LOAD RECORD update t set value = 'new' where id = 1000
          Neither old nor new       | truncate t
          The ledger disagrees      | LOAD
          The ledger disagrees      | RECORD
          The ledger disagrees      | LOAD RECORD RECORD
          The ledger disagrees      | LOAD RECORD update pgchute.loads set rows_loaded = 750
          The load fell back        | LOAD RECORD update pgchute.loads set notes = '["Used one lane, not 2"]'
          Lost from the catalog     | drop index t_value_idx
          Lost from the catalog     | alter index t_lower_idx rename to other
          Lost from the catalog     | alter table t drop constraint t_pkey; create unique index t_pkey on t (id)
          Lost from the catalog     | update pg_index set indisvalid = false where indexrelid = 't_pkey'::regclass
          Left in the catalog       | create table staging (like t)
          An index gives other rows | READY(false) LOAD RECORD READY(true)
          """)
  void names(String finding, String damage) {
    String ready =
        "update pg_index set indisready = $1 where indexrelid = 't_value_idx'::regclass;";
    String script =
        damage
            .replace("LOAD", LOAD)
            .replace("RECORD", RECORD)
            .replaceAll("READY\\((\\w+)\\)", ready);
    Stream.of(script.split(";", -1)).forEach(database::execute);

    assertThatThrownBy(() -> inquest.hold(1)).hasMessageStartingWith(finding);
  }

  @ParameterizedTest
  @CsvSource({"Neither old nor new, id = 1000", "The old rows came back, id % 2 = 0"})
  void readerNames(String finding, String deleted) {
    database.execute(LOAD);
    try (Onlooker onlooker = Onlooker.start(sql)) {
      onlooker.follow(SUBJECT);
      await().atMost(Waits.LIMIT).until(() -> onlooker.looks() > 0);
      onlooker.check();
      database.execute("delete from t where " + deleted);
      await()
          .atMost(Waits.LIMIT)
          .untilAsserted(() -> assertThatThrownBy(onlooker::check).hasMessageStartingWith(finding));
    }
  }
}

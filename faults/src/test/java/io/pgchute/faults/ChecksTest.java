package io.pgchute.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pgchute.testkit.TestDatabase;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

/** The suite's checks, shown tables that are wrong in each way that they must notice. */
class ChecksTest {
  private static final InputFile FILE = new InputFile(1, "orders", 200, 42);

  private final TestDatabase database = TestDatabase.create();
  private final Sql sql = new Sql(database.jdbcUrl(), database.password());

  @BeforeEach
  void loadWithCopy() throws SQLException, IOException {
    Tables.create(sql);
    try (Connection connection = sql.connect()) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("copy orders from stdin (format csv, header)", new StringReader(FILE.csv()));
    }
  }

  @AfterEach
  void dropDatabase() {
    database.close();
  }

  @Test
  void auditAcceptsWhatCopyStoresUnderEitherType() throws SQLException {
    assertThatNoException().isThrownBy(this::audit);

    Tables.retype(sql, "orders", "small");
    Tables.retype(sql, "orders", "big");

    assertThat(database.value("select distinct pg_typeof(small), pg_typeof(big) from orders"))
        .isEqualTo("real|double precision");
    assertThatNoException().isThrownBy(this::audit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Doubled rows   | insert into orders select * from orders
          Lost rows      | delete from orders
          Part of a load | delete from orders where ctid not in (select min(ctid) from orders group by n)
          Wrong values   | update orders set big = big + 1 where gate
          Wrong values   | update orders set note = null where note = ''
          """)
  void auditNames(String finding, String damage) {
    database.execute(damage);

    assertThatThrownBy(this::audit).hasMessageStartingWith(finding);
  }

  @ParameterizedTest
  @CsvSource({"Part of a load, delete from orders where gate", "Lost rows, delete from orders"})
  void readerNames(String finding, String damage) {
    try (Onlooker onlooker = Onlooker.start(sql)) {
      onlooker.follow(List.of(FILE));
      await().atMost(Waits.LIMIT).until(() -> onlooker.looks() > 0);
      onlooker.check();

      database.execute(damage);

      await()
          .atMost(Waits.LIMIT)
          .untilAsserted(() -> assertThatThrownBy(onlooker::check).hasMessageStartingWith(finding));
    }
  }

  private void audit() throws SQLException {
    try (Connection connection = sql.connect()) {
      Audit.checkRows(connection, FILE);
    }
  }
}

package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.write.Outcomes;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class LedgerSchemaTest extends WithLedger {
  private void assertKeepsLedger(Connection session) throws SQLException {
    assertThat(LedgerSchema.prepare(session)).isEmpty();
    assertThat(Outcomes.cancel(session, entry()).state()).isEqualTo(LoadState.CANCELLED);
  }

  @Test
  void severalSessionsCreateItAtOnce() throws Exception {
    db.execute("alter database " + db.name() + " set default_transaction_isolation = serializable");
    // This holds up the first creator, so that every session has found the ledger missing.
    Connection obstacle = connect(db.uri(), "obstacle");
    obstacle.setAutoCommit(false);
    Sql.execute(obstacle, "create schema pgchute");
    List<Future<Optional<LedgerSchema.Lack>>> creators = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      Connection session = connect(db.uri(), "creator");
      creators.add(blocked(() -> LedgerSchema.prepare(session)));
    }

    obstacle.rollback();

    for (Future<Optional<LedgerSchema.Lack>> creator : creators) {
      assertThat(creator.get()).isEmpty();
    }
    assertThat(db.value("select count(*) from pgchute.format")).isEqualTo("1");
  }

  @Test
  void askingCreatesNothing() throws SQLException {
    assertThat(LedgerSchema.exists(connect(db.uri(), "test"))).isFalse();
    assertThat(db.value("select to_regnamespace('pgchute') is null")).isEqualTo("t");
    assertThat(LedgerSchema.exists(session())).isTrue();
  }

  @Test
  void laterFormatIsRefused() throws SQLException {
    Connection session = session();
    db.execute("insert into pgchute.format values (1000)");

    LoadException refusal =
        catchThrowableOfType(LoadException.class, () -> LedgerSchema.prepare(session));

    assertThat(refusal).hasMessageContaining("format 1000, from a later release");
    assertThat(refusal.code()).isEqualTo(ErrorCode.NO_LEDGER);
  }

  @Test
  void publicationForAllTablesLeavesCreationToAnAdministrator() throws SQLException {
    db.execute("create publication everything for all tables");
    Connection session = connect(db.uri(), "test");

    LedgerSchema.Lack lack = LedgerSchema.prepare(session).orElseThrow();

    assertThat(lack.reason()).contains("a publication covers all tables");
    assertThat(LedgerSchema.exists(session)).isFalse();
    db.execute(lack.sql());
    // Under a publication, a table with no key would refuse the update of a claimed row.
    assertKeepsLedger(session);
  }

  @Test
  void roleThatCannotCreateItIsGivenSqlThatWorks() throws SQLException {
    Connection session = connect(db.createRole().uri(), "test");

    LedgerSchema.Lack lack = LedgerSchema.prepare(session).orElseThrow();

    assertThat(lack.refusal()).hasMessageContainingAll("may not create", lack.sql());
    assertThat(session.getAutoCommit()).isTrue();
    db.execute(lack.sql());
    assertKeepsLedger(session);
  }

  @Test
  void roleThatLacksOneRightIsGivenGrantsThatWork() throws SQLException {
    session();
    TestDatabase.Role role = db.createRole();
    Connection session = connect(role.uri(), "test");
    db.execute(LedgerSchema.prepare(session).orElseThrow().sql());
    db.execute("revoke delete on pgchute.contents from " + role.name());

    LedgerSchema.Lack lack = LedgerSchema.prepare(session).orElseThrow();

    assertThat(lack.sql()).startsWith("grant ");
    db.execute(lack.sql());
    assertKeepsLedger(session);
  }

  @Test
  void ownerOfAnEmptySchemaNeedsNoRightOnTheDatabase() throws SQLException {
    TestDatabase.Role role = db.createRole();
    db.execute("create schema pgchute authorization " + role.name());
    assertKeepsLedger(connect(role.uri(), "test"));
  }
}

package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.progress.ProgressView;
import io.pgchute.core.write.Outcomes;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressSchemaTest extends WithLedger {
  private static final String VIEW = "select to_regclass('pgchute.progress')";

  private void releasedLedger() throws SQLException {
    session();
    db.execute("drop table pgchute.progress_reports cascade");
  }

  private TestDatabase.Role roleThatMay(String rights) {
    TestDatabase.Role role = db.createRole();
    db.execute("grant usage on schema pgchute to " + role.name());
    db.execute("grant " + rights + " on all tables in schema pgchute to " + role.name());
    return role;
  }

  private String rightsOf(TestDatabase.Role role) {
    return db.value(
        ("select has_table_privilege('%1$s', 'pgchute.progress', 'select'),"
                + " has_table_privilege('%1$s', 'pgchute.progress_reports', 'update')")
            .formatted(role.name()));
  }

  @Test
  void firstRoleThatCanAddsItWithRightsLikeThoseOnTheLedger() throws SQLException {
    releasedLedger();
    TestDatabase.Role loader = roleThatMay("select, insert, update, delete");
    TestDatabase.Role reader = roleThatMay("select");
    db.execute("create publication everything for all tables");

    assertThat(LedgerSchema.prepare(connect(loader.uri(), "test"))).isEmpty();
    assertThat(db.value(VIEW)).isEqualTo("∅");
    session();

    assertThat(List.of(rightsOf(loader), rightsOf(reader), rightsOf(db.createRole())))
        .containsExactly("t|t", "t|f", "f|f");
    assertThat(db.rows("select tablename from pg_publication_tables"))
        .contains("loads")
        .doesNotContain("progress_reports");
  }

  @Test
  void ledgerUnderRowSecurityPassesNoRightsOn() throws SQLException {
    releasedLedger();
    TestDatabase.Role reader = roleThatMay("select");
    db.execute("alter table pgchute.loads enable row level security");

    session();

    assertThat(rightsOf(reader)).isEqualTo("f|f");
  }

  @Test
  void ledgerServesWhenTheViewCannotBeMade() throws SQLException {
    releasedLedger();
    db.execute("create type pgchute.progress as enum ()");
    Connection session = connect(db.uri(), "test");

    assertThat(LedgerSchema.prepare(session)).isEmpty();

    assertThat(session.getAutoCommit()).isTrue();
    assertThat(db.value("select to_regclass('pgchute.progress_reports')")).isEqualTo("∅");
  }

  @Test
  void administratorsSqlMakesIt() throws SQLException {
    TestDatabase.Role role = db.createRole();

    db.execute(LedgerSchema.prepare(connect(role.uri(), "test")).orElseThrow().sql());

    assertThat(rightsOf(role)).isEqualTo("t|t");
  }

  // Otherwise the ledger would keep loads whose rows the restore has taken back.
  @Test
  void restoreOfADumpFromBeforeTheViewCanReplaceTheLedger() throws SQLException {
    Outcomes.cancel(session(), entry("later.csv"));

    db.execute("create table dumped (like pgchute.loads including all)");
    db.execute("drop table pgchute.loads");
    db.execute("alter table dumped rename to loads; alter table loads set schema pgchute");

    assertThat(db.rows("table pgchute.loads")).isEmpty();
    assertThat(ProgressView.read(session())).isEmpty();
  }
}

package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.db.Catalog;
import io.pgchute.core.db.Emptiness;
import io.pgchute.core.db.Relation;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class EmptinessTest extends WithLedger {
  @Test
  void tableOfVeryManyPartitionsIsJudgedByItsPages() throws SQLException {
    db.execute(
        "create table t (id int) partition by list (id); do $$ begin for i in 1..500 loop execute"
            + " format('create table t%1$s partition of t for values in (%1$s)', i); end loop; end $$;"
            + " insert into t values (1); delete from t");
    Connection session = session();
    session.setAutoCommit(false);
    Relation table = Catalog.find(session, "t");

    assertThat(Emptiness.isCertain(session, table)).isFalse();
    db.execute("truncate t1");
    assertThat(Emptiness.isCertain(session, table)).isTrue();
  }
}

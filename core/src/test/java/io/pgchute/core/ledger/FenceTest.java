package io.pgchute.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.core.db.Sql;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.write.Outcomes;
import io.pgchute.core.write.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Invariant 2, the ledger is the truth: a load's row lets one transaction through. */
class FenceTest extends WithLedger {
  private final Entry entry = entry("a.csv");
  private final LoadResult committed = entry.without(LoadState.COMMITTED, null);

  private Optional<LoadResult> claim(Connection session) throws SQLException {
    Transactions.begin(session);
    return new Ledger(session).claim(entry);
  }

  private Connection holder() throws SQLException {
    Connection session = session(Backends.nameFor("holder", entry.id()));
    assertThat(claim(session)).isEmpty();
    return session;
  }

  private void commit(Connection holder) throws SQLException {
    new Ledger(holder).record(committed, null);
    holder.commit();
  }

  @Test
  void secondClaimWaitsAndLearnsTheOutcomeWhateverTheDatabasesDefaults() throws Exception {
    String alter = "alter database " + db.name() + " set ";
    db.execute(alter + "default_transaction_isolation = serializable;" + alter + "lock_timeout=1");
    Connection holder = holder();
    Connection rival = session();
    assertThat(new Ledger(rival).find(entry.id())).isEmpty();

    Future<Optional<LoadResult>> second = blocked(() -> claim(rival));
    commit(holder);

    assertThat(second.get()).contains(committed);
  }

  @Test
  void secondClaimTakesTheLoadWhenTheHolderDies() throws Exception {
    Connection holder = holder();
    Connection rival = session();
    Future<Optional<LoadResult>> second = blocked(() -> claim(rival));

    holder.abort(Runnable::run);

    assertThat(second.get()).isEmpty();
    commit(rival);
    assertThat(db.rows("select state from pgchute.loads")).containsExactly("committed");
  }

  @Test
  void failureThatWaitedForACommitGivesWay() throws Exception {
    Connection holder = holder();
    Connection rival = session();
    LoadResult failed = entry.without(LoadState.FAILED, null);
    Future<LoadResult> second = blocked(() -> Outcomes.record(rival, entry, failed, null));

    commit(holder);

    assertThat(second.get()).isEqualTo(committed);
  }

  @Test
  void cancelEndsTheHolderAndKeepsEveryLaterTryOut() throws SQLException {
    Connection holder = holder();
    Connection otherLoad = session(Backends.nameFor("holder", entry().id()));

    assertThat(Outcomes.cancel(session(), entry).state()).isEqualTo(LoadState.CANCELLED);

    assertThatThrownBy(() -> commit(holder)).isInstanceOf(SQLException.class);
    assertThat(claim(session()).map(LoadResult::state)).contains(LoadState.CANCELLED);
    assertThat(otherLoad.isValid(60)).isTrue();
  }

  @Test
  void cancelAfterTheCommitChangesNothing() throws SQLException {
    commit(holder());
    assertThat(Outcomes.cancel(session(), entry)).isEqualTo(committed);
  }

  @Test
  void probeThatFindsNoOutcomeHasMadeSureThatNoneFollows() throws SQLException {
    Connection holder = holder();
    assertThat(Backends.anyRuns(session(), entry.id())).isTrue();

    assertThat(Outcomes.probe(session(), entry)).isEmpty();

    assertThatThrownBy(() -> commit(holder)).isInstanceOf(SQLException.class);
    assertThat(db.rows("select state from pgchute.loads")).isEmpty();
  }

  @Test
  void outcomeCannotBeRecordedInAFailedTransaction() throws SQLException {
    Connection holder = holder();
    assertThatThrownBy(() -> Sql.execute(holder, "select 1/0")).isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> new Ledger(holder).record(committed, null))
        .isInstanceOf(SQLException.class);
  }

  @Test
  void outcomeCannotBeOverwritten() throws SQLException {
    commit(holder());
    Ledger ledger = new Ledger(session());
    assertThatThrownBy(() -> ledger.record(entry.without(LoadState.FAILED, null), null))
        .hasMessageContaining("does not hold load");
    assertThat(ledger.find(entry.id())).contains(committed);
  }
}

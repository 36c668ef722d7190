package io.pgchute.core.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.history.RunningLoad;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitsTest extends WithProgress {
  private static final String PATIENT = "lock-timeout=1h";
  private static final String ROW = "a row or a key that another transaction holds, behind ";

  @BeforeEach
  void createTable() {
    own("create table t (id int primary key, v text)");
  }

  private static RunningLoad awaitBlocked(Running load) {
    RunningLoad row = awaitRow(load, it -> !it.blockedBy().isEmpty());
    assertThat(row.phase()).isEqualTo("waiting");
    return row;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lock table t | mode=append | a lock on public.t",
        "table t | mode=replace | a lock on public.t",
        "table t | mode=swap | a lock on public.t",
        "insert into t values (1) | mode=append | a row or a key that another transaction holds"
      })
  void waitNamesTheProcessInTheWay(String held, String mode, String what) throws SQLException {
    Connection holder = holding(held);
    Running load = start(text("1,a\n", mode, PATIENT));

    RunningLoad row = awaitBlocked(load);

    assertThat(row.detail()).isEqualTo(what + ", behind " + named(holder));
    assertThat(row.blockedBy()).containsExactly(pid(holder));
    holder.close();
    load.assertCommits();
  }

  @ParameterizedTest
  @CsvSource({
    "lock table t, mode=append",
    "table t, mode=replace",
    "insert into t values (1), mode=append"
  })
  void lockTimeoutNamesItToo(String held, String mode) throws SQLException {
    Connection holder = holding(held);

    Problem error = start(text("1,a\n", mode, "lock-timeout=2s")).result().join().error();

    assertThat(error.code()).isEqualTo(ErrorCode.LOCKED);
    assertThat(error.message()).contains("--lock-timeout", named(holder));
  }

  @Test
  void loadThatAwaitsItsTurnNamesTheLoadBeforeItAndThenGoesOn() {
    Tap tap = Tap.pipe("-");
    Running first = start(from(tap));
    Integer pid = awaitRow(first, it -> it.phase().equals("writing")).pid();
    Running second = start(from(Tap.pipe("-")));

    assertThat(awaitBlocked(second).detail())
        .isEqualTo(
            "another load into public.t, behind load %s (process %d, role %s)",
            first.id(), pid, LOADER.name());

    tap.release();
    assertThat(awaitRow(second, it -> it.phase().equals("writing")).blockedBy()).isEmpty();
  }

  @Test
  void laneThatWaitsForAPreparedTransactionNamesIt() {
    DB.execute("begin; insert into t values (2); prepare transaction 'of an application'");
    Running load = start(text("1,a\n2,b\n3,c\n", "lanes=2", "chunk-size=1", PATIENT));
    try {
      RunningLoad row = awaitBlocked(load);

      assertThat(row.detail()).isEqualTo(ROW + "prepared transaction \"of an application\"");
      assertThat(row.blockedBy()).containsExactly(0);
    } finally {
      DB.execute("rollback prepared 'of an application'");
    }
    load.assertCommits();
    assertThat(load.result().join().profile().lanes()).isEqualTo(2);
  }
}

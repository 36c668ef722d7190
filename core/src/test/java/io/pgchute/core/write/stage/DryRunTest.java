package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.write.WithTable;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DryRunTest extends WithTable {
  @Test
  void touchesNoRowTriggerOrSequence() {
    DB.execute(
        "create sequence fired; create table t (id serial primary key, n int check (n > 0), m int default nextval('fired') unique)");
    trigger("after insert on t for each row", "perform nextval('fired'); return null");
    Outcome outcome = load("n\n1\n0\nx\n", DRY);
    assertThat(outcome.result().state()).isEqualTo(LoadState.CHECKED);
    assertThat(outcome.places()).containsExactly("3 n", "4 n");
    assertThat(outcome.notes()).contains("did not fire", "\"t_pkey\", \"t_m_key\"");
    assertThat(DB.rows("select is_called from fired union select is_called from t_id_seq"))
        .containsExactly("f");
    assertThat(DB.value("select pg_relation_size('t')")).isEqualTo("0");
  }

  @Test
  void findsMissingPartitionsEvenWhereATriggerMayMendRows() {
    DB.execute(
        "create table t (id int, v text not null) partition by list (id); create table t1 partition of t for values in (1)");
    trigger("before insert on t for each row", "new.v := 'x'; return new");
    Outcome outcome = load("id,v\n1,\n2,b\n", DRY);
    assertThat(outcome.places()).containsExactly("3 id");
    assertThat(outcome.reason(0)).contains("Key (id)=(2)");
    assertThat(outcome.notes()).contains("could not check", "a trigger");
  }

  @Test
  void waitsForNoWriterAndNoLoad() throws SQLException {
    DB.execute("create table t (id int primary key)");
    long turn =
        UUID.nameUUIDFromBytes("pgchute public.t".getBytes(StandardCharsets.UTF_8))
            .getMostSignificantBits();
    try (Connection other = DB.connect()) {
      other.setAutoCommit(false);
      // EXCLUSIVE conflicts with every lock but a reader's.
      other
          .createStatement()
          .execute(
              "lock t in exclusive mode; insert into t values (1); select pg_advisory_xact_lock("
                  + turn
                  + ")");
      assertThat(load("id\n1\n1\n", DRY, "lock-timeout=50ms").places()).containsExactly("3 id");
    }
  }

  @Test
  void failsForARoleThatCouldNotLoad() {
    DB.execute("create table t (a int, b int); revoke insert on t from " + LOADER.name());
    assertThat(load("a\n1\n", DRY).failure(ErrorCode.NOT_ALLOWED)).contains("INSERT on public.t");
    DB.execute("grant insert (a) on t to " + LOADER.name());
    assertThat(load("a,b\n1,2\n", DRY).failure(ErrorCode.NOT_ALLOWED)).contains("column \"b\"");
    assertThat(load("a\n1\n", DRY).places()).isEmpty();
  }
}

package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.WithTable;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
      assertThat(load("id\n1\n1\n", DRY, "mode=upsert", "lock-timeout=50ms").result().rows())
          .isEqualTo(new RowCounts(1, 0, 1));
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

  @ParameterizedTest
  @CsvSource({
    "mode=append, mode=append, 2 id;3 v;4 id",
    "mode=replace, mode=replace, 5 up;6 up",
    "mode=append, delete-matching=v=a, 4 id",
    "mode=upsert, mode=upsert, ''",
    "mode=upsert, delete-matching=v=c, 6 up",
    "mode=ignore, mode=ignore, 3 v",
    "mode=ignore, delete-matching=v=a, ''"
  })
  void findsWhatTheModeWouldFind(String mode, String option, String places) {
    own(
        """
        create table t (id int primary key, v text unique, up int references t);
        insert into t values (1, 'a', null), (2, 'b', null), (3, 'c', null), (4, 'd', null)""");
    List<String> before = rows();
    String text = "id,v,up\n1,x,\n5,a,\n2,y,\n6,z,4\n7,w,3\n";

    Outcome dry = load(text, mode, option, DRY);
    assertThat(rows()).isEqualTo(before);
    Outcome real = load(text, mode, option, ALL);

    assertThat(String.join(";", dry.places())).isEqualTo(places);
    assertThat(real.places()).isEqualTo(dry.places());
    assertThat(real.result().rows()).isEqualTo(dry.result().rows());
    assertThat(dry.notes() + real.notes()).doesNotContain("in runs");
  }

  @Test
  void aReplacedPartitionMayStillReferToTheOthers() {
    own(
        """
        create table whole (id int primary key, up int references whole) partition by range (id);
        create table t partition of whole for values from (0) to (10);
        create table rest partition of whole default; insert into whole values (1, null), (11, null)""");

    assertThat(load("id,up\n2,11\n3,1\n", "delete-matching=id=1", DRY).places())
        .containsExactly("3 up");
  }
}

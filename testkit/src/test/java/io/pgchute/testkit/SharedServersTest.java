package io.pgchute.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

class SharedServersTest {
  @Test
  void rowsAreTheServersOwnTextInUtc() {
    try (TestDatabase db = TestDatabase.create()) {
      assertThat(
              db.rows(
                  "SELECT true, NULL, 1e20::float8, '\\x00ff'::bytea, upper('é'),"
                      + " '2024-01-01 12:00+02'::timestamptz, '{\"a\":1}'::jsonb ? 'a'"))
          .containsExactly("t|∅|1e+20|\\x00ff|É|2024-01-01 10:00:00+00|t");
    }
  }

  @Test
  void noCallSeesWhatAnEarlierOneLeftInItsSession() {
    try (TestDatabase db = TestDatabase.create()) {
      db.execute("SET work_mem = '77MB'; CREATE TEMP TABLE a (); SELECT pg_advisory_lock(1)");
      assertThat(
              db.value(
                  "SELECT current_setting('work_mem'), to_regclass('a'), pg_advisory_unlock(1)"))
          .isEqualTo("4MB|∅|f");

      db.execute("BEGIN; CREATE TABLE b ()");
      assertThat(db.value("SELECT to_regclass('b')")).isEqualTo("∅");

      db.execute("ALTER DATABASE " + db.name() + " SET work_mem = '5MB'");
      assertThat(db.value("SHOW work_mem")).isEqualTo("5MB");
    }
  }

  @Test
  void eachDatabaseIsNewAndGoneAfterClose() {
    try (TestDatabase other = TestDatabase.create()) {
      try (TestDatabase db = TestDatabase.create("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")) {
        db.execute("CREATE TABLE t (a int); INSERT INTO t VALUES (1)");
        assertThat(db.value("SHOW server_encoding")).isEqualTo("LATIN1");
        assertThatThrownBy(() -> other.rows("TABLE t")).hasMessageContaining("does not exist");
      }
      assertThat(other.rows("SELECT 1 FROM pg_database WHERE encoding <> 6")).isEmpty();
    }
  }

  @Test
  void roleLogsInWithoutPrivileges() throws Exception {
    try (TestDatabase db = TestDatabase.create();
        Connection session = DriverManager.getConnection(db.createRole().jdbcUrl())) {
      db.execute("CREATE TABLE t (a int)");
      assertThatThrownBy(() -> session.createStatement().execute("TABLE t"))
          .hasMessageContaining("permission denied");
    }
  }

  @Test
  void brokerKeepsTopics() throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", TestKafka.bootstrapServers()))) {
      var created = admin.createTopics(List.of(new NewTopic("shared", 3, (short) 1)));
      assertThat(created.numPartitions("shared").get()).isEqualTo(3);
    }
  }
}

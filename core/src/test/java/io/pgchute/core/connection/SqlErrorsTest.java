package io.pgchute.core.connection;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.testkit.TcpProxy;
import io.pgchute.testkit.TestDatabase;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

class SqlErrorsTest {
  @AutoClose private static final TestDatabase DB = TestDatabase.create();

  @BeforeAll
  static void createTable() {
    DB.execute("CREATE TABLE t (id int PRIMARY KEY, v text UNIQUE); INSERT INTO t VALUES (1)");
  }

  private static LoadException failure(Connection session, String sql) {
    return SqlErrors.translate(
        catchThrowableOfType(SQLException.class, () -> session.createStatement().execute(sql)));
  }

  private static LoadException failure(String sql) throws SQLException {
    try (Connection session = DB.connect()) {
      return failure(session, sql);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INSERT INTO t VALUES ('x')                                     | BAD_ROW
          INSERT INTO t VALUES (NULL)                                    | BAD_ROW
          INSERT INTO t SELECT 2, string_agg(md5(n::text), '') FROM generate_series(1, 120) n | BAD_ROW
          DO $$BEGIN RAISE 'no'; END$$                                   | BAD_ROW
          DO $$DECLARE n int; BEGIN SELECT 1 INTO STRICT n WHERE false; END$$ | BAD_ROW
          SELECT FROM missing                                            | NO_SUCH_TABLE
          TRUNCATE missing.t                                             | NO_SUCH_TABLE
          SET ROLE pg_monitor; TRUNCATE t                                | NOT_ALLOWED
          DO $$BEGIN RAISE deadlock_detected; END$$                      | LOCKED
          DO $$BEGIN RAISE serialization_failure; END$$                  | LOCKED
          SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)    | DATABASE_UNREACHABLE
          BEGIN READ ONLY; TRUNCATE t                                    | DATABASE_UNREACHABLE
          DO $$BEGIN RAISE protocol_violation; END$$                     | DATABASE
          DO $$BEGIN RAISE disk_full; END$$                              | DATABASE
          SELECT repeat('xx', 2000000000)                                | DATABASE
          SELECT missing()                                               | DATABASE
          """)
  void serverErrorIsClassified(String sql, ErrorCode code) throws SQLException {
    assertThat(failure(sql).code()).isEqualTo(code);
  }

  @Test
  void rowTooLargeForItsIndexIsABadRowInACopy() throws SQLException {
    String text = new Random(1).longs(2000).mapToObj(Long::toHexString).collect(joining());
    try (Connection session = DB.connect()) {
      CopyManager copies = session.unwrap(PGConnection.class).getCopyAPI();
      SQLException failure =
          catchThrowableOfType(
              SQLException.class,
              () -> copies.copyIn("COPY t FROM STDIN", new StringReader("2\t" + text)));
      assertThat(failure.getSQLState()).isEqualTo("54000");
      assertThat(SqlErrors.translate(failure).code()).isEqualTo(ErrorCode.BAD_ROW);
    }
  }

  @Test
  void lockTimeoutIsLocked() throws SQLException {
    try (Connection holder = DB.connect()) {
      holder.createStatement().execute("BEGIN; LOCK t");
      assertThat(failure("SET lock_timeout = 1; TRUNCATE t").code()).isEqualTo(ErrorCode.LOCKED);
    }
  }

  @Test
  void errorThatEndsTheSessionIsAnOutageWhateverItsState() {
    // What a standby sends when replay conflicts with the session.
    ServerErrorMessage conflict = new ServerErrorMessage("SFATAL\0C40001\0Mterminating\0");
    assertThat(SqlErrors.translate(new PSQLException(conflict)).code())
        .isEqualTo(ErrorCode.DATABASE_UNREACHABLE);
  }

  @Test
  void messageIsOneLineWithTheDetail() throws SQLException {
    assertThat(failure("DO $$BEGIN RAISE E'a\\nb' USING DETAIL = 'Why.'; END$$"))
        .hasMessage("a\\nb: Why.");
  }

  @Test
  void brokenConnectionIsAnOutageThenAndAfterwards() throws SQLException {
    try (TcpProxy proxy = TcpProxy.to(DB.host(), DB.port());
        Connection session =
            Database.resolve(DB.uri() + "?host=127.0.0.1&port=" + proxy.port(), Map.of())
                .connect("test")) {
      proxy.cutConnections();
      for (int use = 0; use < 2; use++) {
        LoadException failure = failure(session, "SELECT");
        assertThat(failure.code()).isEqualTo(ErrorCode.DATABASE_UNREACHABLE);
        assertThat(failure).hasMessageStartingWith("The connection to the database was lost: ");
      }
    }
  }
}

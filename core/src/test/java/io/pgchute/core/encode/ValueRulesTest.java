package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import io.pgchute.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueRulesTest {
  @AutoClose private final TestDatabase database = TestDatabase.create();

  @Test
  void theDefaultsAreTheDatabasesAndNeverTheJvms() throws SQLException {
    TestDatabase.Role role = database.createRole();
    assertThat(defaults(role.uri()).timeZone())
        .isEqualTo("UTC")
        .isNotEqualTo(ZoneId.systemDefault().getId());

    database.execute("alter database " + database.name() + " set timezone = 'Asia/Tokyo'");
    database.execute("alter database " + database.name() + " set datestyle = 'German'");
    assertThat(defaults(role.uri()).timeZone()).isEqualTo("Asia/Tokyo");
    assertThat(defaults(role.uri()).defaultDateOrder()).isEqualTo("dmy");

    database.execute("alter role " + role.name() + " set timezone = 'America/Lima'");
    assertThat(defaults(role.uri()).timeZone()).isEqualTo("America/Lima");
    assertThat(defaults(database.uri()).timeZone()).isEqualTo("Asia/Tokyo");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readingLeavesTheSessionAsItWas(boolean autoCommit) throws SQLException {
    try (Connection connection = database.connect()) {
      connection.setAutoCommit(autoCommit);
      String before = Oracle.value(connection, "show timezone");
      assertThatExceptionOfType(LoadException.class)
          .isThrownBy(
              () -> ValueRules.read(connection, LoadSpec.EMPTY.with(Option.TIMEZONE, "Mars/Base")))
          .withMessageContaining("\"Mars/Base\"")
          .matches(e -> e.code() == ErrorCode.USAGE);
      ValueRules rules =
          ValueRules.read(connection, LoadSpec.EMPTY.with(Option.TIMEZONE, "asia/tokyo"));
      ZoneOffsets.of(connection, rules);
      assertThat(rules.timeZone()).isEqualTo("Asia/Tokyo");
      assertThat(Oracle.value(connection, "show timezone")).isEqualTo(before);
      assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
    }
  }

  @Test
  void rulesApplyUntilTheTransactionEnds() throws SQLException {
    String sql = "select '03/04/2026'::text::timestamptz::text";
    try (Connection connection = database.connect()) {
      String before = Oracle.value(connection, sql);
      connection.setAutoCommit(false);
      new ValueRules("Asia/Tokyo", "dmy", "mdy", 150_000, "UTF8").applyLocally(connection);
      assertThat(Oracle.value(connection, sql)).isEqualTo("2026-04-03 00:00:00+09");
      connection.commit();
      assertThat(Oracle.value(connection, sql)).isEqualTo(before);
    }
  }

  private static ValueRules defaults(String uri) throws SQLException {
    try (Connection connection = Oracle.connect(uri)) {
      return ValueRules.read(connection, LoadSpec.EMPTY);
    }
  }
}

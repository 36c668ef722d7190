package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypeTest extends AgainstCopy {
  @BeforeAll
  static void createTypes() throws SQLException {
    oracle.query(
        """
        create domain price as numeric(6,2);
        create domain net_price as price;
        create domain grants as aclitem[];
        create type page as (n int, body xml);
        create type classes as range (subtype = regclass);
        create type region as enum ('north')
        """);
  }

  @Test
  void liveColumnsAreReadWhileTheTableIsLocked() throws SQLException {
    oracle.query(
        "create table held (a int, gone text, b net_price, c region[]); alter table held drop gone");
    long table = oracle.oidOf("held");
    oracle.query("set lock_timeout = '2s'");
    try (Connection holder = oracle.database.connect();
        Statement statement = holder.createStatement()) {
      holder.setAutoCommit(false);
      statement.execute("lock table held");
      Map<Integer, ColumnType> columns = ColumnType.ofColumns(oracle.connection, table);
      assertThat(columns.keySet()).containsExactly(1, 3, 4);
      assertThat(columns.values())
          .extracting(ColumnType::name)
          .containsExactly("integer", "net_price", "region[]");
      assertThat(columns.values()).allMatch(type -> type.whyTextOnly().isEmpty());
    }
  }

  @Test
  void aDomainHasTheEncoderAndTypmodOfItsBase() throws SQLException {
    Oracle.Column column = oracle.column("net_price");
    column.assertFast(List.of("1.005"));
    assertThat(column.stored("1.005", "10000")).containsExactly("1.01", Oracle.REFUSED);
  }

  @ParameterizedTest
  @CsvSource({
    "aclitem,aclitem",
    "grants,aclitem",
    "xml,xml",
    "tsquery,tsquery",
    "page[],xml",
    "regtype,regtype",
    "classes_multirange,regclass",
    "oidvector,oidvector"
  })
  void aTextOnlyTypeIsFoundAtAnyDepth(String type, String culprit) throws SQLException {
    assertThat(oracle.column(type).type.whyTextOnly().orElseThrow())
        .startsWith("type " + culprit + " ");
  }

  @Test
  void theFingerprintFollowsWhatDecidesTheBytes() throws SQLException {
    List<String> prints = new ArrayList<>();
    for (String type :
        Texts.split("int|date|numeric|numeric(6,2)|numeric(6,3)|varchar(3)[]|varchar(4)[]")) {
      prints.add(oracle.column(type).type.fingerprint());
    }
    oracle.query("create type size as enum ('s'); create type item as (s size)");
    for (String change :
        Texts.split("select 1|alter type size add value 'm'|alter type item add attribute n int")) {
      oracle.query(change);
      prints.add(oracle.column("item[]").type.fingerprint());
    }
    assertThat(prints).doesNotHaveDuplicates().endsWith(oracle.column("item[]").type.fingerprint());
  }
}

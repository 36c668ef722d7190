package io.pgchute.core.write.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.write.WithTable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows {@code upsert} and {@code ignore} take for the same, and when they refuse to say. */
class MergeKeyTest extends WithTable {
  private static final String UPSERT = "mode=upsert";
  private static final String IGNORE = "mode=ignore";

  @Test
  void aKeyMustBeAWholeUniqueIndexThatTheFileFills() {
    own(
        """
        create table t (id int, "Order No" text, v text);
        create unique index some_rows on t (id) where v <> ''; create unique index on t (lower(v))""");

    assertThat(load("id\n1\n", UPSERT).failure(ErrorCode.UNFIT_MODE))
        .contains("no primary key", "--key");
    assertThat(load("id\n1\n", IGNORE, "key=id", DRY).failure(ErrorCode.UNFIT_MODE))
        .contains("--mode ignore", "\"some_rows\" covers only some rows");
    assertThat(load("v\n1\n", UPSERT, "key=v").failure(ErrorCode.UNFIT_MODE)).contains("Run:");
    assertThat(load("id\n1\n", UPSERT, "key=nope").failure(ErrorCode.BAD_MAPPING))
        .contains("--key names \"nope\"");

    String advice = load("id\n1\n", UPSERT, "key=order_no").failure(ErrorCode.UNFIT_MODE);
    own(advice.substring(advice.indexOf("CREATE")));
    assertThat(
            load(List.of("order no\nx\n", "id\n1\n"), UPSERT, "key=order_no")
                .failure(ErrorCode.BAD_MAPPING))
        .contains("1.csv does not fill column \"Order No\"");
    assertThat(load("id\n1\n", UPSERT, "key=order_no", "set=order_no=x").places()).isEmpty();
    assertThat(rows()).containsExactly("1|x|∅");
  }

  @ParameterizedTest
  @CsvSource({
    "numeric, 1.0, 1.00, 1, 1.0",
    "'numeric(4,1)', 1.04, 0.96, 1, 1.0",
    "timestamp(0), 2026-01-01 10:00:00, 2026-01-01 10:00:00.2, 2026-01-01 09:59:59.7, 2026-01-01 10:00:00",
    "float8, 0, -0, 0.0, 0",
    "interval, 1 day, 24 hours, 1440 minutes, 1 day",
    "char(3), abc, 'abc  ', 'abc ', abc",
    "citext, Key, KEY, key, Key",
    "text collate caseless, Key, KEY, key, Key",
    "mood_domain, ok, ok, ok, ok",
    "numeric[], {1.0}, {1.00}, {1}, {1.0}"
  })
  void theIndexSaysWhichKeysAreEqual(
      String type, String first, String second, String third, String stored) {
    DB.execute(
        switch (type) {
          case "citext" -> "create extension citext";
          case "text collate caseless" ->
              "create collation caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)";
          default -> "create type mood as enum ('ok'); create domain mood_domain as mood";
        });
    own("create table t (id " + type + " primary key, v text)");

    assertThat(load("id,v\n" + first + ",a\n" + second + ",b\n", IGNORE).result().rows())
        .isEqualTo(new RowCounts(1, 0, 1));
    assertThat(load("id,v\n" + third + ",c\n" + second + ",d\n", UPSERT).result().rows())
        .isEqualTo(new RowCounts(1, 0, 1));
    assertThat(rows()).containsExactly(stored + "|d");
  }

  @Test
  void anIndexWithItsOwnCollationDecides() {
    own(
        """
        create collation caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        create table t (id varchar(5), v text); create unique index on t (id collate caseless);
        insert into t values ('a', 'old')""");

    assertThat(load("id,v\nA,1\nb,2\nB,3\n", UPSERT, "key=id").places()).isEmpty();
    assertThat(rows()).containsExactly("a|1", "B|3");
  }

  @Test
  void aNullKeyMatchesNothingUnlessTheIndexSaysSo() {
    own("create table t (id int unique, v text); insert into t values (null, 'old')");
    load("id,v\n,a\n,b\n", UPSERT, "key=id");
    assertThat(rows()).containsExactly("∅|old", "∅|a", "∅|b");

    own(
        "drop table t; create table t (id int unique nulls not distinct, v text); insert into t values (null, 'old')");
    load("id,v\n,a\n,b\n", UPSERT, "key=id");
    assertThat(rows()).containsExactly("∅|b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deferrable", "initially deferred"})
  void aDeferrableKeyServes(String kind) {
    own(
        "create table t (id int primary key "
            + kind
            + ", v text); insert into t values (1, 'old')");

    assertThat(load("id,v\n1,a\n2,b\n2,c\n", UPSERT).places()).isEmpty();
    assertThat(load("id,v\n1,x\n3,y\n3,z\n", IGNORE).places()).isEmpty();
    assertThat(rows()).containsExactly("1|a", "2|c", "3|y");
  }

  @Test
  void aNewTableGetsItsKeyFromTheOption() {
    String text = "ID,v\n1,a\n2,b\n1,c\n";
    assertThat(load(text, UPSERT, "create").failure(ErrorCode.UNFIT_MODE)).contains("--key");
    assertThat(load(text, UPSERT, "create", "key=ID", DRY).result().rows())
        .isEqualTo(new RowCounts(2, 0, 1));
    assertThat(DB.value("select to_regclass('t') is null")).isEqualTo("t");

    assertThat(load(text, UPSERT, "create", "key=ID").notes()).contains("primary key is \"id\"");
    load("id,v\n2,d\n", UPSERT, "create");
    assertThat(rows()).containsExactly("1|c", "2|d");
  }

  @Test
  void aMissingRightIsNamedAndColumnRightsSuffice() {
    String role = LOADER.name();
    DB.execute(
        "create table t (id int primary key, v text, secret text check (secret <> ''));"
            + (" insert into t values (1, 'old', 's'); revoke select on t from " + role));

    assertThat(load("id,v\n1,a\n", IGNORE).failure(ErrorCode.NOT_ALLOWED))
        .contains("--mode ignore", "SELECT on column \"id\"");
    DB.execute("grant select (id) on t to " + role);
    assertThat(load("id,v\n1,a\n2,b\n", IGNORE).places()).isEmpty();
    assertThat(load("id,v\n1,a\n", UPSERT, DRY).failure(ErrorCode.NOT_ALLOWED))
        .contains("UPDATE on column \"v\"");
    DB.execute("grant update (v) on t to " + role);
    assertThat(load("id,v\n1,c\n3,d\n", UPSERT).places()).isEmpty();
    assertThat(rows()).containsExactly("2|b|∅", "1|c|s", "3|d|∅");
  }

  @Test
  void aRuleOnUpdateRefusesOnlyAnUpsert() {
    own(
        "create table t (id int primary key, v text); create rule r as on update to t do instead nothing");

    assertThat(load("id,v\n1,a\n", UPSERT, DRY).failure(ErrorCode.DATABASE))
        .contains("--mode upsert would fire");
    assertThat(load("id,v\n1,a\n", IGNORE).places()).isEmpty();
    assertThat(rows()).containsExactly("1|a");
  }
}

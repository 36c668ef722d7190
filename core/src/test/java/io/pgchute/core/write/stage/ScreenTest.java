package io.pgchute.core.write.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.WithTable;
import io.pgchute.testkit.TestDatabase;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The refusals that queries find, in a load and in a dry run alike. */
class ScreenTest extends WithTable {
  @Test
  void checksSeeDefaultsAndGeneratedValues() {
    DB.execute(
        "create table t (id int generated always as identity primary key, n int check (n > 0),"
            + " top int default 10, twice int generated always as (n * 2) stored not null,"
            + " check (twice <= top))");
    Outcome outcome = screened("n\n1\n-1\n6\n5\n", "3 n", "4");
    assertThat(outcome.reason(0))
        .isEqualTo("new row for relation \"t\" violates check constraint \"t_n_check\".");
    assertThat(outcome.rejects().get(1).record()).asString().isEqualTo("6\n");
    assertThat(rows()).containsExactly("1|1|10|2", "2|5|10|10");
    screened("id,n\n40,\n41,2\n", "2 twice");
    assertThat(rows()).endsWith("41|2|10|4");
  }

  @Test
  void rowThatLosesOnOneKeyFreesItsOthers() {
    DB.execute(
        "create table t (a int unique, b int unique, c int check (c > 0)); insert into t values (9, 9, 1)");
    Outcome outcome =
        screened(
            "a,b,c\n1,1,1\n1,2,1\n2,2,1\n3,9,1\n3,3,0\n3,3,1\n,,1\n,,1\n", "3 a", "5 b", "6 c");
    assertThat(outcome.reason(0))
        .contains("\"t_a_key\": Key (a)=(1) conflicts with an earlier row");
    assertThat(outcome.reason(1)).contains("Key (b)=(9) conflicts with a row of the table.");
    assertThat(rows()).containsExactly("9|9|1", "1|1|1", "2|2|1", "3|3|1", "∅|∅|1", "∅|∅|1");
  }

  @Test
  void keysMayBePartialComputedDeferredOrTakeNullsAsEqual() {
    DB.execute(
        "create table t (v varchar(9), live bool, x int, y int, d int unique initially deferred,"
            + " unique nulls not distinct (x, y));"
            + " create unique index on t (lower(v)) where live;"
            + " insert into t values ('Old', true, 0, null, 0)");
    screened(
        "v,live,x,y,d\nOLD,f,1,,1\nold,t,2,2,2\na,t,3,3,3\nA,t,4,4,4\nb,t,1,,5\nc,t,0,,6\nd,t,7,7,3\ne,t,8,8,0\n",
        "3",
        "5",
        "6",
        "7",
        "8 d",
        "9 d");
  }

  @Test
  void reasonMayBeCutInsideACharacter() {
    String key = "日".repeat(300);
    byte[] text = "k,up\n%1$s,\n%1$s,\na,%1$s!\n".formatted(key).getBytes(UTF_8);
    try (TestDatabase db =
        TestDatabase.create("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")) {
      db.execute("create table t (k text primary key, up text references t)");
      Outcome outcome = loadInto(db, db.uri(), List.of(text), ALL);
      assertThat(outcome.places()).containsExactly("3 k", "4 up");
      assertThat(outcome.reason(0)).contains("Key (k)=(日日");
    }
  }

  @Test
  void deferredKeyMayHaveANamesakeInAnotherTable() {
    DB.execute(
        "create table p (id int primary key); insert into p values (1);"
            + " create table other (id int constraint fk references p);"
            + " create table t (id int constraint fk references p initially deferred,"
            + " v int check (v > 0 or random() < 0))");
    assertThat(load("id,v\n1,1\n1,0\n2,1\n", ALL).places()).containsExactly("3 v", "4 id");
    assertThat(rows()).containsExactly("1|1");
  }

  @Test
  void exclusionFollowsFileOrder() {
    DB.execute(
        "create table t (r int4range, exclude using gist (r with &&)); insert into t values ('[0,2)')");
    screened("r\n\"[1,4)\"\n\"[3,6)\"\n\"[5,8)\"\n\"[7,9)\"\n", "2 r", "4 r");
    assertThat(rows()).containsExactly("[0,2)", "[3,6)", "[7,9)");
  }

  @Test
  void foreignKeysCompareAsTheServerDoes() {
    DB.execute(
        "create table p (a char(3) unique, b bigint, unique (a, b)); insert into p values ('x', 1);"
            + " create table heir () inherits (p); insert into heir values ('h', 1);"
            + " create table t (a text references p (a) initially deferred, b int, c text,"
            + " foreign key (c, b) references p (a, b) match full)");
    Outcome outcome = screened("a,b,c\n\"x \",1,x\nh,,\n,1,\n,,\nx,2,x\n", "3 a", "4", "6");
    assertThat(outcome.reason(0)).contains("Key (a)=(h) is not present in table \"p\".");
  }

  @Test
  void rowMayReferToALaterOneButNotToARefusedOne() {
    DB.execute(
        "create table t (id int primary key, up int references t, v int unique check (v > 0))");
    screened(
        "id,up,v\n1,2,1\n2,1,2\n3,4,3\n4,5,4\n5,,0\n6,99,6\n6,6,7\n7,8,8\n8,,1\n7,1,9\n",
        "4 up",
        "5 up",
        "6 v",
        "7 up",
        "9 up",
        "10 v");
    assertThat(rows()).containsExactly("1|2|1", "2|1|2", "6|6|7", "7|1|9");
  }

  @Test
  void domainsAreCheckedAtEveryDepth() {
    DB.execute(
        "create domain pos as int check (value > 0); create domain small as pos not null check (value < 9);"
            + " create domain code as varchar(2) check (value ~ '^[a-z]?.$');"
            + " create table t (n small, q pos[], c code)");
    Outcome outcome =
        screened(
            "n,q,c\n1,\"{{1},{2}}\",ab\n0,{1},a\n9,{1},a\n,{1},a\n2,{1},1b\n3,{NULL},\n",
            "3 n", "4 n", "5 n", "6 c");
    assertThat(outcome.reason(0))
        .isEqualTo("value for domain pos violates check constraint \"pos_check\".");
    screened("n,q\n1,\"{1,0}\"\n", "2 q");
    assertThat(rows()).containsExactly("1|{{1},{2}}|ab", "3|{NULL}|∅");
  }

  @Test
  void partitionsAtSeveralLevelsHaveConstraintsOfTheirOwn() {
    DB.execute(
        """
        create table t (id int, kind text, v int, unique (id, kind)) partition by range (id);
        create table low partition of t for values from (0) to (10) partition by list (kind);
        create table low_a (v int not null check (v < 5), kind text, id int);
        alter table low attach partition low_a for values in ('a');
        create table high partition of t for values from (10) to (20) partition by hash (id);
        create table high_0 partition of high for values with (modulus 1, remainder 0);
        create unique index on high_0 (v);
        """);
    Outcome outcome =
        screened(
            "id,kind,v\n1,a,1\n2,b,1\n3,a,\n4,a,7\n11,b,7\n12,b,7\n13,b,\n99,a,1\n5,a,1\n1,a,2\n,a,1\n",
            "3",
            "4 v",
            "5 v",
            "7 v",
            "9",
            "11",
            "12");
    assertThat(outcome.reason(0)).startsWith("no partition of relation \"t\" found for row");
    assertThat(load("id,kind,v\n6,a,1\n16,a,1\n", ALL, "table=low_a").places())
        .containsExactly("3");
  }

  @Test
  void filesWithDifferentColumnsGetTheirOwnDefaults() {
    DB.execute(
        "create table t (id serial, k int unique default 7, src text, v text check (v <> ''))");
    Outcome outcome =
        load(List.of("k,v\n1,a\n", "v\nb\nc\n", "id,k\n50,7\n51,8\n"), ALL, "set=src={file}");
    assertThat(outcome.rejects())
        .map(r -> r.stream() + ":" + r.line())
        .containsExactly("1:3", "2:2");
    assertThat(outcome.fellBack()).isFalse();
    assertThat(rows()).containsExactly("1|1|0.csv|a", "2|7|1.csv|b", "51|8|2.csv|∅");
  }

  @Test
  void hostileNamesAndExpressionsStayWhatTheyAre() {
    DB.execute(
        "create table t (n int, \"a'?{fn}\\\" jsonb constraint \"$$ %s '\" check (\"a'?{fn}\\\" ? 'k'),"
            + " value text check (value !~ '\\d{2}%s') unique, k0 int check (100 / k0 > 0))");
    String file = "n,a'?{fn}\\,value,k0\n1,[],a,1\n2,,a,0\n3,,12%s,1\n4,,a,1\n5,,a,1\n";
    assertThat(load(file, ALL).places()).containsExactly("2 a'?{fn}\\", "3", "4 value", "6 value");
  }

  @Test
  void keyThatIsNotEnforcedRefusesNothing() {
    DB.execute(
        "create table p (id int primary key); create table t (id int references p); alter table t disable trigger all");
    screened("id\n1\n");
  }

  @Test
  void fileOfOnlyBadRowsIsListedWhole() {
    DB.execute("create table t (id int primary key, up int references t)");
    StringBuilder chain = new StringBuilder("id,up\n");
    IntStream.range(0, 30_000).forEach(id -> chain.append(id + "," + (id + 1) + "\n"));
    Outcome outcome = load(chain.toString(), ALL);
    assertThat(outcome.rejects()).hasSize(30_000).map(Reject::line).isSorted();
    assertThat(outcome.fellBack()).isFalse();
  }

  @Test
  void oneRejectTooManyFailsTheLoadAtThatRow() {
    DB.execute("create table t (id int primary key check (id > 0))");
    assertThat(load("id\n1\n1\n0\n0\n0\n", "max-rejects=1").failure(ErrorCode.BAD_ROW))
        .startsWith("0.csv:4: ");
    assertThat(rows()).isEmpty();
  }
}

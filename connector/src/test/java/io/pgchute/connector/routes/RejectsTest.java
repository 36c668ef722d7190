package io.pgchute.connector.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.input.Source;
import io.pgchute.core.reject.Reject;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.route.Load;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Bad rows that the parsers find, under an allowance. */
class RejectsTest extends OnBothRoutes {
  private static final String THREE_BAD = "id,v\n1,\"two\nlines\"\nx,b\n\n4\n5,d\n6,e,f\n7,g";

  @Test
  void badRowsAreSetAsideAsTheyWereAndTheRestLoads() {
    LoadResult result = load(THREE_BAD, "max-rejects=3");

    assertCommitted(result);
    assertThat(result.rows()).isEqualTo(new RowCounts(3, 3, 1));
    assertThat(rows()).containsExactly("1|two\nlines", "5|d", "7|g");
    assertThat(rejectPlaces(result)).containsExactly("4:id", "6:v", "8:null");
    assertThat(rejectsOf(result))
        .map(reject -> new String(reject.record(), UTF_8))
        .containsExactly("x,b\n", "4\n", "6,e,f\n");
  }

  @Test
  void oneMoreThanAllowedLoadsNothingAndIsTheOneNamed() {
    assertThat(assertBadRow(load(THREE_BAD, "max-rejects=2"), 8, null))
        .contains("bad row 3", "--max-rejects 2");
    assertBadRow(load(THREE_BAD, "max-rejects=1"), 6, "v");
  }

  @Test
  void firstRowOfTheWrongWidthIsARejectLikeAnyOther() {
    assertThat(rejectPlaces(load("1,a,z\n2,b\n3,c\n", "max-rejects=1"))).containsExactly("1:null");
    assertThat(rows()).containsExactly("2|b", "3|c");
  }

  @Test
  void fileWhoseRowsWereAllRejectedIsNoDuplicateOnceTheTableTakesThem() {
    DB.execute(
        "insert into t values (0, 'old'); alter table t add constraint small check (id < 1)");
    assertThat(load("1,a\n2,b\n", "max-rejects=all").rows().rejected()).isEqualTo(2);
    DB.execute("alter table t drop constraint small");

    assertThat(loaded("1,a\n2,b\n")).hasSize(3);
  }

  @Test
  void shareIsJudgedAtTheEnd() {
    String text = "x,a\n" + "1,b\n".repeat(9);

    assertThat(assertBadRow(load(text, "max-rejects=9.9%"), 1, "id")).contains("1 of 10 rows");
    assertThat(loaded(text, "max-rejects=10%")).hasSize(9);
  }

  @Test
  void valuesThatNoTextMayHoldAreRejectedAndNeverCut() {
    LoadResult result = load("id,v\n1,ab\000cd\n2,caf\351 \200 5\n3,fine\n", "max-rejects=all");

    assertThat(rows()).containsExactly("3|fine");
    assertThat(rejectsOf(result).get(0).message()).contains("NUL");
    assertThat(rejectsOf(result).get(1).message()).contains("--encoding windows-1252");
    assertThat(rejectsOf(result).get(1).record())
        .isEqualTo(Input.raw("2,caf\351 \200 5\n").bytes());
  }

  @Test
  void rowsWhoseValuesTheServerConvertsKeepThemAroundARejectedOne() {
    table("a numeric(10,6), b numeric(6,2), c numeric, d date not null");

    LoadResult result =
        load(
            """
            a,b,c,d
            NaN,1.005,1e3,infinity
            1e0,9999.995,1e1,2026-01-01
            2,2,2,0000-00-00
            3e0,3,3,
            1e-6,-0.005,-Infinity,0200-06-01 BC
            """,
            "max-rejects=3");

    assertThat(rejectPlaces(result)).containsExactly("3:b", "4:d", "5:d");
    assertThat(rows())
        .containsExactly("NaN|1.01|1000|infinity", "0.000001|-0.01|-Infinity|0200-06-01 BC");
  }

  @Test
  void leftmostBadValueGivesTheReason() {
    table("a int, b date");

    assertThat(rejectPlaces(load("x,03/04/2026\n", "max-rejects=1"))).containsExactly("1:a");
  }

  @Test
  void rejectsAreCountedAcrossFiles() {
    List<Source> files =
        List.of(
            Input.of("a.csv", "x,a\n1,a\n"),
            Input.of("b.csv", "2,b\n"),
            Input.of("c.csv", "v,id\nc,y\n"));

    LoadResult failed = run(new Load(UUID.randomUUID(), Input.spec("t", "max-rejects=1"), files));
    assertThat(assertBadRow(failed, 2, "id")).startsWith("c.csv:2:");

    LoadResult result = run(new Load(UUID.randomUUID(), Input.spec("t", "max-rejects=2"), files));
    assertThat(rejectsOf(result)).map(Reject::stream).containsExactly(0, 2);
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void faultsThatCastDoubtOnOtherRowsAreNeverRejects() {
    assertFailed(load("id,v\n1,\"open\n2,b\n", "max-rejects=all"), ErrorCode.BAD_INPUT);
    assertThat(assertBadRow(load("a,b\nv,id\n1,2\n", "max-rejects=all"), 2, null))
        .contains("looks like the header");
    assertThat(assertBadRow(load("v\na\n", "max-rejects=all", "set=id=x"), 2, "id"))
        .contains("--set");
  }

  @Test
  void loadThatIsRunAgainGivesItsRejectsAgain() {
    Load load = Input.raw("id,v\nx,a\n2,b\n").into("t", "max-rejects=1");
    run(load);

    assertThat(rejectPlaces(run(load))).containsExactly("2:id");
    assertThat(rows()).containsExactly("2|b");
  }

  @Test
  void manyRejectsAndALargeOneArriveWholeAndInOrder() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("id,v\n");
    int count = 40_000;
    for (int i = 0; i < count; i++) {
      text.append(i % 2 == 0 ? "x" + i : " " + i).append(",v\n");
    }
    byte[] noise = new byte[1_500_000];
    random.nextBytes(noise);
    String large = "y," + HexFormat.of().formatHex(noise) + "\n";

    LoadResult result = load(text + large, "max-rejects=all", "chunk-size=900KiB");

    List<Reject> rejects = rejectsOf(result);
    assertThat(rejects)
        .map(Reject::line)
        .isEqualTo(LongStream.rangeClosed(1, count / 2 + 1).map(n -> 2 * n).boxed().toList());
    assertThat(new String(rejects.get(count / 2).record(), UTF_8)).isEqualTo(large);
    assertThat(DB.rows("select count(*), sum(id) from t")).containsExactly("20000|400000000");
  }

  @Test
  void dryRunListsEveryErrorAndLeavesNoTrace() {
    LoadResult result = load(THREE_BAD, "dry-run");

    assertThat(result.state()).isEqualTo(LoadState.CHECKED);
    assertThat(result.error().line()).isEqualTo(4);
    assertThat(rejectPlaces(result)).containsExactly("4:id", "6:v", "8:null");
    assertThat(rows()).isEmpty();
    assertThat(load(THREE_BAD, "dry-run", "max-rejects=3").error()).isNull();
    assertThat(loaded(THREE_BAD, "max-rejects=3")).hasSize(3);
  }

  @Test
  void dryRunKeepsTheErrorsBeforeAFaultThatEndsIt() {
    LoadResult result = load("id,v\nx,a\n2,\"open\n3,c\n", "dry-run", "max-rejects=all");

    assertThat(result.state()).isEqualTo(LoadState.CHECKED);
    assertThat(result.error().describe()).contains(":3:", "never closes");
    assertThat(rejectPlaces(result)).containsExactly("2:id");
  }
}

package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.input.Source;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.RowCounts;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The options that leave rows out, and add values to them. */
class LimitAndSetTest extends OnBothRoutes {
  private static final String FOUR = "id,v\n1,a\n2,b\n3,c\n4,d\n";

  @Test
  void limitCountsGoodRowsAndNothingBeyondItMatters() {
    LoadResult result =
        load("id,v\n1,a\n\nx,b\n3,c\n\ny,d\n5,e\n6,\"open\n", "limit=2", "max-rejects=1");

    assertCommitted(result);
    assertThat(result.rows()).isEqualTo(new RowCounts(2, 1, 1));
    assertThat(rejectPlaces(result)).containsExactly("4:id");
    assertThat(rows()).containsExactly("1|a", "3|c");
  }

  @Test
  void limitHoldsUnderTextCopyAndAtZero() {
    table("id int, v xml");

    assertThat(loaded(FOUR, "limit=0")).isEmpty();
    assertThat(loaded("1,\"a\nb\"\n2,c\n3,d\n", "limit=2")).containsExactly("1|a\nb", "2|c");
  }

  @Test
  void limitPassesOverLaterFilesThatDoNotFit() {
    List<Source> files =
        List.of(
            Input.of("a.csv", FOUR),
            Input.of("b.csv", "id,other\n5,e\n"),
            Input.of("c.csv", "id,v\n6,\"open\n"),
            Input.of("d.csv", "7,g\n"));

    assertCommitted(run(new Load(UUID.randomUUID(), Input.spec("t", "limit=3"), files)));
    assertThat(rows()).hasSize(3);
  }

  @Test
  void sameLimitIsADuplicateAndTheWholeFileIsNot() {
    assertThat(loaded(FOUR, "limit=1")).hasSize(1);
    assertThat(load(FOUR, "limit=1").state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(loaded(FOUR)).hasSize(5);
    assertThat(load(FOUR, "limit=100").state()).isEqualTo(LoadState.DUPLICATE);
  }

  @Test
  void fileThatALimitDidNotCutCountsAsLoaded() {
    String text = "1,a\n\n\n\n\n2,b\n";

    assertThat(loaded(text, "limit=2")).hasSize(2);
    assertThat(load(text, "limit=2").state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(load(text).state()).isEqualTo(LoadState.DUPLICATE);
  }

  @Test
  void constantsFillTheirColumnsWithAndWithoutAHeader() {
    table("source text, id int, load uuid, span int4range, note text default 'x', v text");
    LoadSpec spec =
        Input.spec("t")
            .with(Option.SET, "source=a=b {file}", "load={loadId}", "span=[1,3]", "note=");
    UUID id = UUID.randomUUID();
    List<Source> files = List.of(Input.of("in/a.csv", "v,id\na,1\n"), Input.of("b.csv", "2,b\n"));

    assertCommitted(run(new Load(id, spec, files)));

    assertThat(DB.rows("select source, id, load, span, note is null, v from t order by id"))
        .containsExactly("a=b a.csv|1|" + id + "|[1,4)|t|a", "a=b b.csv|2|" + id + "|[1,4)|t|b");
  }

  @Test
  void constantUnderTextCopyStaysText() {
    table("x xml, v text");

    assertThat(loaded("x\n<a/>\n", "set=v=\\N\ta")).containsExactly("<a/>|\\N\ta");
  }

  @Test
  void constantNeverReplacesTheFilesOwnValuesUnasked() {
    assertThat(assertFailed(load(FOUR, "set=v=z"), ErrorCode.BAD_MAPPING)).contains("--columns");
    assertThat(assertFailed(load(FOUR, "set=w=z"), ErrorCode.BAD_MAPPING)).contains("\"w\"");
    assertThat(loaded(FOUR, "set=v=z", "columns=id,-", "limit=1")).containsExactly("1|z");
  }
}

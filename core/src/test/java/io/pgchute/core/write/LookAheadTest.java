package io.pgchute.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.connection.Database;
import io.pgchute.core.pipeline.DirectRoute;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.result.Progress;
import io.pgchute.core.route.Load;
import io.pgchute.core.spec.Option;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A load that is likely to be a duplicate has the outcome that it would have had anyway. */
class LookAheadTest extends WithTable {
  private static final String FIRST = "id,v\n1,a\n2,b\n";

  @BeforeEach
  void loadTheFirstFile() throws InterruptedException {
    own("create table t (id int, v text, n serial)");
    assertThat(expectingDuplicate(FIRST).state()).isEqualTo(LoadState.COMMITTED);
  }

  @Test
  void knownFileIsRecordedAsDuplicateWithNoRowWritten() throws InterruptedException {
    LoadResult again = expectingDuplicate(FIRST);

    assertThat(again.state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(again.bytes()).isEqualTo(FIRST.length());
    assertThat(DB.value("select state from pgchute.loads where load_id = '" + again.loadId() + "'"))
        .isEqualTo("duplicate");
    assertThat(DB.value("select last_value from t_n_seq")).isEqualTo("2");
  }

  @Test
  void newFileLoadsWholeEvenIfTheLookStoppedShortOfItsEnd() throws InterruptedException {
    String large = "id,v\n" + "3,abcdefghijklmnopqrstuvwxyz\n".repeat(200_000);

    assertThat(expectingDuplicate(large).rows().loaded()).isEqualTo(200_000);
    assertThat(expectingDuplicate(large).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(DB.value("select count(*) from t")).isEqualTo("200002");
  }

  @Test
  void faultsPipesLimitsAndSkipsKeepTheirOutcomes() throws InterruptedException {
    assertThat(expectingDuplicate("id,v\n3,\"open\n").error().line()).isEqualTo(2);
    assertThat(expectingDuplicate(FIRST, PIPE).state()).isEqualTo(LoadState.DUPLICATE);
    assertThat(expectingDuplicate("id,v\n4,d\n", PIPE).rows().loaded()).isEqualTo(1);
    assertThat(expectingDuplicate("id,v\n5,e\n6,f\n7,g\n").rows().loaded()).isEqualTo(3);
    assertThat(expectingDuplicate("id,v\n5,e\n6,f\n7,g\n", "limit=1").rows().loaded()).isEqualTo(1);
    assertThat(expectingDuplicate(FIRST, "skip=2", "columns=id,v").rows().loaded()).isEqualTo(1);
  }

  private static LoadResult expectingDuplicate(String text, String... options)
      throws InterruptedException {
    Load load = loadOf(UUID.randomUUID(), List.of(text.getBytes(StandardCharsets.UTF_8)), options);
    try (DirectRoute route =
        DirectRoute.requiringLedger(Database.resolve(LOADER.uri(), Map.of()))) {
      return route.load(
          new Load(load.id(), load.spec().without(Option.FORCE), load.sources(), null, true),
          Progress.Listener.NONE);
    }
  }
}

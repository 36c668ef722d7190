package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pgchute.connector.rig.Broker;
import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.LoadState;
import io.pgchute.core.route.Load;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A replay has only the topic to go by: no test keeps its input. */
class ReplayTest extends WithSink {
  @BeforeEach
  void start() {
    sink.with("modes.allowed", "*").start();
  }

  @Test
  void goesIntoAnotherTableAndIntoTheSameOnlyByForce() {
    LoadResult first = commit(Input.rows(1, 40).into("t", "chunk-size=64", "force"));

    assertThat(run(replay(first)).state()).isEqualTo(LoadState.DUPLICATE);
    LoadResult copy = commit(replay(first, "table=u"));

    assertThat(db.rows("table u")).isEqualTo(db.rows("table t")).hasSize(40);
    assertThat(
            db.value("select replays from pgchute.loads where load_id = '" + copy.loadId() + "'"))
        .isEqualTo(first.loadId().toString());
    assertThat(run(Input.rows(1, 40).into("u")).state()).isEqualTo(LoadState.DUPLICATE);
    commit(replay(copy, "force"));
    assertThat(db.rows("table u")).hasSize(80);
  }

  @Test
  void tableOfOtherTypesOfTheSameWidthGetsItsOwnValues() {
    db.execute("create table f (v text, id real)");

    commit(replay(commit(Input.rows(7, 7).into("t")), "table=f"));

    assertThat(db.rows("table f")).containsExactly("value 7|7");
  }

  @Test
  void overrideMendsALoadThatFailed() {
    LoadResult failed = run(Input.raw("id,v\n1,a\nNA,b\n").into("t"));
    assertThat(failed.state()).isEqualTo(LoadState.FAILED);

    commit(replay(failed, "null=NA"));

    assertThat(db.rows("table t")).containsExactly("1|a", "∅|b");
  }

  @Test
  void overrideThatMovesTheEndsOfRecordsSplitsAnew() {
    String text = "Report\n\nid,v\n1,'a\nb'\n2,c\n";
    LoadResult failed = run(Input.raw(text).into("t", "chunk-size=1", "skip=2", "quote=\""));
    assertThat(failed.error().line()).isEqualTo(5);

    commit(replay(failed, "quote='"));

    assertThat(db.rows("table t")).containsExactly("1|a\nb", "2|c");
    db.execute("alter table u add check (id < 2)");
    assertThat(run(replay(failed, "quote='", "table=u")).error().line()).isEqualTo(6);
    assertThatThrownBy(() -> replay(failed, "skip=0")).hasMessageContaining("2 lines were skipped");
  }

  @Test
  void encodingCanBeNamedAfterwardsButNotChanged() {
    LoadResult failed = run(Input.raw("id,v\n1,caf\351\n").into("t"));
    LoadResult mended = commit(replay(failed, "encoding=windows-1252"));
    commit(replay(mended, "table=u", "chunk-size=1"));
    assertThat(db.rows("table t union all table u")).containsExactly("1|café", "1|café");

    byte[] wide = "id,v\n2,é\n".getBytes(StandardCharsets.UTF_16);
    LoadResult decoded = commit(new Input("wide.csv", wide).into("t"));
    assertThatThrownBy(() -> run(replay(decoded, "table=u", "encoding=windows-1252")))
        .hasMessageContaining("--encoding cannot change");
  }

  @Test
  void severalFilesReplayTogether() {
    Load load =
        new Load(
            UUID.randomUUID(),
            Input.spec("t", "chunk-size=32"),
            List.of(
                Input.rows(1, 9), Input.of("empty.csv", ""), Input.of("b.csv", "v;id\nb;10\n")));

    LoadResult copy = commit(replay(commit(load), "table=u"));

    assertThat(copy.files()).containsExactly("rows-1.csv", "empty.csv", "b.csv");
    assertThat(db.rows("table u")).isEqualTo(db.rows("table t")).hasSize(10);
  }

  @Test
  void refusesBeforePublishingWhenChunksHaveExpired() throws Exception {
    LoadResult first = commit(Input.rows(1, 40).into("t", "chunk-size=64"));
    Broker.expire(kafka.chunksTopic());
    long before = Broker.records(kafka.loadsTopic());

    assertThatThrownBy(() -> replay(first, "table=u"))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll(first.loadId().toString(), "expired", "Load the file again");

    assertThat(Broker.records(kafka.loadsTopic())).isEqualTo(before);
  }

  @Test
  void refusesALoadThatTheTopicDoesNotHoldWhole() {
    LoadResult cut = run(Input.raw("id,v\n1,a\n2,\"open\n").into("t", "chunk-size=1"));

    assertThatThrownBy(() -> replay(cut)).hasMessageContaining("only up to a fault");
    assertThatThrownBy(() -> route.replayOf(UUID.randomUUID(), Input.options()))
        .hasMessageContaining("holds no load");
  }

  private Load replay(LoadResult earlier, String... overrides) {
    return route.replayOf(earlier.loadId(), Input.options(overrides));
  }

  @Test
  void keepsItsModeUnlessAnotherIsGivenWhichDropsTheOldOnesOptions() {
    db.execute("alter table t add unique (id); insert into u values (9, 'old')");
    LoadResult upsert = commit(Input.raw("id,v\n1,a\n").into("t", "mode=upsert", "key=id"));
    db.execute("update t set v = 'changed'");

    commit(replay(upsert));
    commit(replay(upsert, "table=u", "mode=replace"));

    assertThat(db.rows("table t")).containsExactly("1|a");
    assertThat(db.rows("table u")).containsExactly("1|a");
  }
}

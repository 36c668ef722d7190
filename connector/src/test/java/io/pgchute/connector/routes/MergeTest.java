package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.LoadResult;
import io.pgchute.core.result.RowCounts;
import org.junit.jupiter.api.Test;

class MergeTest extends OnBothRoutes {
  private static final String TWICE = "id,v\n1,old\n2,x\n1,new\n";

  @Test
  void theLastRowWinsAnUpsertAndTheFirstAnIgnore() {
    own("create table t (id int primary key, v text)");

    LoadResult result = load(TWICE, "mode=upsert");
    assertThat(result.rows()).isEqualTo(new RowCounts(2, 0, 1));
    assertThat(result.notes()).noneMatch(note -> note.contains("coordinator"));
    assertThat(rows()).containsExactly("2|x", "1|new");
    assertThat(loaded("id,v\n1,a\n3,b\n3,c\n", "mode=ignore"))
        .containsExactly("2|x", "1|new", "3|b");
  }

  @Test
  void aBadRowIsNoWinner() {
    own("create table t (id int primary key, v text unique check (v <> 'new'))");
    assertBadRow(load(TWICE, "mode=upsert"), 4, "v");

    LoadResult result = load(TWICE + "3,x\n", "mode=upsert", "max-rejects=2");

    assertThat(rejectPlaces(result)).containsExactly("4:v", "5:v");
    assertThat(rows()).containsExactly("1|old", "2|x");
  }

  @Test
  void aNewTableIsKeyedAsAsked() {
    DB.execute("grant create on schema public to " + LOADER.name());
    DB.execute("drop table t");

    assertThat(loaded(TWICE, "mode=upsert", "create=true", "key=id"))
        .containsExactly("2|x", "1|new");
  }
}

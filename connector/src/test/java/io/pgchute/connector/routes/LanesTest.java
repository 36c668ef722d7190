package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.LoadResult;
import org.junit.jupiter.api.Test;

class LanesTest extends OnBothRoutes {
  @Test
  void lanesShareTheChunksUpToTheConnectorsLimit() {
    LoadResult result = run(Input.rows(1, 60).into("t", "lanes=5"));
    assertCommitted(result);
    int lanes = routeName.equals("kafka") ? 4 : 5;
    assertThat(result.profile().lanes()).isEqualTo(lanes);
    assertThat(result.notes().contains("Used 4 lanes, not 5: the connector's lanes.max is 4."))
        .isEqualTo(lanes == 4);
    assertThat(DB.value("select count(distinct xmin::text), count(*), sum(id) from t"))
        .isEqualTo((chunkSize.equals("1") ? lanes : 1) + "|60|1830");
  }

  @Test
  void sameKeyInTwoLanesIsReportedAtItsLaterLine() {
    table("id int primary key, v text");
    assertBadRow(load("id,v\n1,a\n1,b\n2,c\n", "lanes=2"), 3, null);
  }
}

package io.pgchute.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FallbackCountTest extends WithTable {
  @Test
  void whatWasSniffedIsNoFallback() {
    own("create table t (id int, v text)");

    Outcome outcome = load("Report\n\nid;v\n1;a\n");

    assertThat(outcome.notes()).contains("delimiter");
    assertThat(outcome.result().profile().fallbacks()).isZero();
  }

  @Test
  void eachSlowerPathCountsOnceHoweverManyFilesTakeIt() {
    own("create table t (id int, v aclitem)");

    Outcome outcome = load(List.of("1,\n", "2,\n"), "mode=replace", "lanes=2");

    assertThat(outcome.notes()).contains("text COPY", "Used one lane");
    assertThat(outcome.result().profile().fallbacks()).isEqualTo(2);
  }
}

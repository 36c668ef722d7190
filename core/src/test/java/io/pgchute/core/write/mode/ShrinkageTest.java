package io.pgchute.core.write.mode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.write.WithTable;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShrinkageTest extends WithTable {
  @BeforeEach
  void startWithFourRows() {
    own(
        "create table t (id int, v text); insert into t select n, 'old' from generate_series(1, 4) n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=replace", "delete-matching=v=old"})
  void loadWithNoRowsEmptiesATableOnlyIfAllowed(String how) {
    for (String input : List.of("", "id,v\n", "id,v\nx,bad\n")) {
      assertThat(load(input, how, ALL).failure(ErrorCode.WOULD_SHRINK)).contains("--allow-empty");
      assertThat(load(input, how, ALL, DRY).failure(ErrorCode.WOULD_SHRINK))
          .contains("--allow-empty");
    }
    assertThat(rows()).hasSize(4);
    load("id,v\n", how, "allow-empty").places();
    assertThat(rows()).isEmpty();
    assertThat(load("id,v\n", how).places()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=replace", "delete-matching=v=old"})
  void lossIsJudgedExactly(String how) {
    String three = "id,v\n1,a\n2,b\n3,c\n";
    for (String run : List.of(DRY, "force")) {
      assertThat(load(three, how, run, "max-shrink=24.9%").failure(ErrorCode.WOULD_SHRINK))
          .contains("3 rows in place of 4", "--max-shrink 24.9%");
    }
    load(three, how, "max-shrink=25%").places();
    assertThat(rows()).hasSize(3);
  }
}

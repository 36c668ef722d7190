package io.pgchute.connector.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.Problem;
import org.junit.jupiter.api.Test;

/** A sink creates only what its lists allow. */
class CreatingSinkTest extends WithSink {
  private Problem refusalOf(String table) {
    Problem problem = run(Input.rows(1, 2).into(table, "create")).error();
    assertThat(problem.code()).isEqualTo(ErrorCode.NOT_ALLOWED);
    assertThat(db.value("select to_regclass('" + table + "')")).isEqualTo("∅");
    return problem;
  }

  @Test
  void creatingMustBeListedButLoadingATableThatExistsNeedNot() {
    sink.start();

    assertThat(refusalOf("fresh").message()).contains("create", "modes.allowed");
    commit(Input.rows(1, 2).into("t", "create"));
  }

  @Test
  void newTableMustBeOnTheList() {
    sink.with("modes.allowed", "append,create").with("tables.allowed", "public.in_*").start();

    assertThat(refusalOf("other").message()).contains("public.other", "tables.allowed");
    commit(Input.rows(1, 2).into("IN_New", "create"));
    assertThat(db.rows("select id from in_new")).containsExactly("1", "2");
  }
}

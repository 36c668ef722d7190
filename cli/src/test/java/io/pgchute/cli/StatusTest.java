package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.cli.output.ExitCode;
import io.pgchute.core.db.Sql;
import io.pgchute.core.json.JsonObject;
import io.pgchute.core.leftover.RunToken;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StatusTest extends WithTable {
  @Test
  void showsLeftoversUntilTheNextLoadResolvesThem() throws SQLException {
    UUID id = UUID.randomUUID();
    String name;
    try (Connection run = db.connect();
        Connection lane = db.connect()) {
      run.setAutoCommit(false);
      name = RunToken.of(run, id).preparedName(0, 0);
      Sql.execute(lane, "begin; insert into t values (7, 'x'); prepare transaction '" + name + "'");
      run.rollback();
    }
    assertThat(run("status").out()).contains("load " + id, "rollback prepared '" + name + "'");
    assertThat(leftovers()).extracting(left -> left.string("name")).containsExactly(name);
    CliTest.Ran one = run("status " + id);
    assertThat(one.code()).isEqualTo(ExitCode.FAILED);
    assertThat(one.err()).contains(name);

    Path file = file("a.csv", "id,v\n1,a\n2,b\n");
    assertThat(run("load " + file + " --table t --lanes 2 --chunk-size 1 --profile").err())
        .contains("Lanes: 2");
    assertThat(leftovers()).isEmpty();
    assertThat(rows()).containsExactly("1|a", "2|b");
  }

  private List<JsonObject> leftovers() {
    return JsonObject.parse(run("status --json").out()).objects("leftovers");
  }

  private CliTest.Ran run(String line) {
    return CliTest.run(line + " --db " + db.uri());
  }
}

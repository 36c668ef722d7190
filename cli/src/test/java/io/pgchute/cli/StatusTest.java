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

  @Test
  void listsLoadsWithTheirFailuresAndSaysWhenThereAreMore() {
    assertThat(run("status").out()).isEqualTo("No loads.\n");
    run("load " + file("a.csv", "id,v\n1,a\nx,b\n") + " --table t --max-rejects 1");
    run("load " + file("b\u001b[2J.csv", "id,v\ny,b\n") + " --table t --mode replace");

    List<String> lines = run("status").out().lines().toList();
    assertThat(lines).hasSize(4);
    assertThat(lines.get(1))
        .matches(
            "[-0-9]{10} [:0-9]{8}  [-0-9a-f]{36}  committed  public.t  a.csv +1 +1 +[.0-9]+  .*[a-z] [.0-9]+");
    assertThat(lines.get(2).indexOf("b\\u001b[2J.csv")).isEqualTo(lines.get(0).indexOf("FILE"));
    assertThat(lines.get(3)).contains("2J.csv:2: column \"id\"").doesNotContain("\u001b");
    assertThat(run("status --limit 1").out())
        .contains("failed", "--limit all")
        .doesNotContain("a.csv");
    assertThat(run("status --limit 2 --since 1h --table t").out()).hasLineCount(4);
    assertThat(run("status --until 1h").out()).isEqualTo("No loads.\n");

    CliTest.Ran failed = run("status --state cancelled,failed --state running --json");
    assertThat(failed.code()).isEqualTo(ExitCode.OK);
    JsonObject all = JsonObject.parse(failed.out());
    assertThat(all.names()).containsExactly("leftovers", "loads", "more", "running");
    assertThat(all.objects("loads")).hasSize(1);
    JsonObject load = all.objects("loads").get(0);
    String id = load.string("loadId");
    assertThat(run("status --json " + id).out()).isEqualToIgnoringNewLines(load.toString());
    assertThat(run("status " + id).out())
        .contains("mode   replace", "start  2", "end    2", "phases ");
    assertThat(run("status --since 1h " + id).err()).contains("LOAD_ID or --since, not both");
  }

  @Test
  void aPrunedLoadLeavesTheListButKeepsItsOutcome() {
    String load = "load " + file("a.csv", "id,v\n1,a\n") + " --table t --json";
    String id = JsonObject.parse(run(load).out()).string("loadId");

    assertThat(run("prune --before 1h").out()).startsWith("Pruned 0 loads");
    assertThat(run("prune --before 2999-01-01 --dry-run").out()).startsWith("Would prune 1 load ");
    assertThat(JsonObject.parse(run("prune --before 2999-01-01 --json").out()).integer("loads"))
        .isOne();

    assertThat(run("status").out()).isEqualTo("No loads.\n");
    assertThat(run("status " + id).out()).contains("state  committed", "details were pruned");
    assertThat(run(load).out()).contains("duplicate");
  }

  @Test
  void roleThatMayNotReadTheHistoryIsStillToldOfLeftovers() {
    run("load " + file("a.csv", "id,v\n1,a\n") + " --table t");
    String status = "status --db " + db.createRole().uri();

    CliTest.Ran ran = CliTest.run(status + " --json");

    assertThat(ran.code()).isEqualTo(ExitCode.OK);
    assertThat(JsonObject.parse(ran.out()).names()).contains("leftovers", "error");
    assertThat(CliTest.run(status).out())
        .contains("SELECT on pgchute.loads")
        .doesNotContain("No loads");
    assertThat(CliTest.run(status + " --state failed").code()).isEqualTo(ExitCode.FAILED);
  }

  private List<JsonObject> leftovers() {
    return JsonObject.parse(run("status --json").out()).objects("leftovers");
  }

  private CliTest.Ran run(String line) {
    return CliTest.run(line + " --db " + db.uri());
  }
}

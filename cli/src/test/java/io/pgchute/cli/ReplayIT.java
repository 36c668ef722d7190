package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.cli.output.ExitCode;
import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code replay} with filters. The tests share one {@code serve}, and each has its own tables. */
class ReplayIT {
  private static final TestDatabase DB = TestDatabase.create();

  @TempDir static Path dir;
  private static Launch serve;
  private static String kafka;

  @BeforeAll
  static void serve() {
    serve = Launch.start(dir, "serve", "--inbox", "in", "--db", DB.uri());
    kafka = serve.ready("kafka");
  }

  @AfterAll
  static void stop() {
    serve.close();
    DB.close();
  }

  @Test
  void redoesEachCommittedLoadOnceHoweverOftenItIsAsked() {
    DB.execute("create table redo (id int, source_file text); create table copy (like redo)");
    String stamped = "--table redo --set source_file={file}";
    load("a.csv", "id\n1\n", stamped);
    load("again.csv", "id\n1\n", stamped);
    load("tried.csv", "id\n9\n", stamped + " --dry-run");
    load("b.csv", "id\n2\n", stamped);
    DB.execute("update redo set id = -id");
    String redo = "replay --table redo --delete-matching source_file={file} --force";

    CliTest.Ran listed = run(redo, ExitCode.OK);
    assertThat(listed.out()).contains("a.csv", "b.csv").hasLineCount(3);
    assertThat(listed.err()).contains("Add --yes to replay 2 loads");
    assertThat(DB.rows("select id from redo")).containsExactly("-1", "-2");

    for (int times = 0; times < 2; times++) {
      assertThat(objects(run(redo + " --yes --json", ExitCode.OK)))
          .hasSize(2)
          .allMatch(result -> result.has("replays") && result.string("state").equals("committed"));
      assertThat(DB.rows("table redo")).containsExactlyInAnyOrder("1|a.csv", "2|b.csv");
    }
    run("replay --table redo --state committed,duplicate --into copy --force --yes", ExitCode.OK);
    assertThat(DB.rows("table copy")).containsExactly("1|a.csv", "2|b.csv");
    assertThat(run("replay --table redo --state duplicate --force", ExitCode.OK).out())
        .contains("Left out: the table has its input");
  }

  @Test
  void stopsAtAFailureSaysHowToGoOnAndNeverRepeatsWhatHasCommitted() {
    load("1.csv", "id\n1\n", "--table late");
    load("resent.csv", "id\n1\n", "--table late");
    String bad = load("2.csv", "id\n2\nx\n", "--table late");
    load("3.csv", "id\n3\ny\n", "--table late --max-rejects 1");
    DB.execute("create table late (id int)");
    String retry =
        "replay --table late --state failed --force --yes --json --rejects " + dir.resolve("r.csv");

    CliTest.Ran stopped = run(retry, ExitCode.FAILED);
    assertThat(objects(stopped))
        .extracting(result -> result.string("state"))
        .containsExactly("committed", "failed");
    assertThat(stopped.err()).contains("Stopped with 1 later load to go", "--from " + bad);

    String goOn = stopped.err().replaceFirst("(?s).*To go on: pgchute ([^\n]*).*", "$1");
    assertThat(CliTest.run(goOn).code()).isEqualTo(ExitCode.REJECTS);
    assertThat(Launch.read(dir.resolve("r.csv"))).isEqualTo("id\ny\n");
    assertThat(objects(run(retry + " --null x", ExitCode.OK))).hasSize(1);
    assertThat(run(retry, ExitCode.OK).out()).isEmpty();
    assertThat(DB.rows("table late")).containsExactly("1", "3", "2", "∅");
    assertThat(run("status --table public.late --state committed", ExitCode.OK).out())
        .contains("Replays " + bad)
        .hasLineCount(7);
  }

  @Test
  void goingOnDoesNotOverwriteTheRejectsSoFar() {
    load("1.csv", "id\n1\nx\n", "--table kept --max-rejects 1");
    load("2.csv", "id\ny\n", "--table kept");
    load("3.csv", "id\n3\nz\n", "--table kept --max-rejects 1");
    DB.execute("create table kept (id int)");
    Path rejects = dir.resolve("kept.csv");

    String said =
        run("replay --table kept --state failed --yes --rejects " + rejects, ExitCode.FAILED).err();

    assertThat(Launch.read(rejects)).isEqualTo("id\nx\n");
    assertThat(said.lines().filter(line -> line.contains("To go on")))
        .singleElement()
        .asString()
        .doesNotContain("--rejects");
  }

  @Test
  void refusesToHaveOneLoadRemoveTheRowsOfAnother() {
    DB.execute("create table daily (id int, f text)");
    String first = load("daily.csv", "id\n1\n", "--table daily --set f={file}");
    load("daily.csv", "id\n2\n", "--table daily --set f={file}");
    String redo = "replay --table daily --force --delete-matching f={file}";

    assertThat(run(redo + " --yes", ExitCode.USAGE).err())
        .contains("would remove the rows of load " + first, "Nothing was replayed");
    run("replay --table daily --mode replace --yes", ExitCode.USAGE);
    String second = objects(run(redo + " --json", ExitCode.OK)).get(1).string("startedAt");
    assertThat(run(redo + " --since " + second, ExitCode.OK).out())
        .contains(first + " had a file of the same name");
    assertThat(DB.rows("select id from daily")).containsExactly("1", "2");
  }

  @Test
  void leavesOutAFailedRefreshThatALaterOneHasOvertaken() {
    load("monday.csv", "id\n1\n", "--table whole --mode replace");
    DB.execute("create table whole (id int)");
    String tuesday = load("tuesday.csv", "id\n2\n", "--table whole --mode replace");
    DB.execute("alter table whole add check (id < 3)");
    load("wednesday.csv", "id\n3\n", "--table whole --mode replace");
    load("thursday.csv", "id\n4\n", "--table whole --mode replace");
    DB.execute("alter table whole drop constraint whole_id_check");

    assertThat(
            run("replay --table whole --state failed --file wed* --yes --json", ExitCode.OK).out())
        .hasLineCount(1);
    CliTest.Ran rest = run("replay --table whole --state failed --yes --json", ExitCode.OK);

    assertThat(objects(rest)).singleElement().asString().contains("thursday.csv");
    assertThat(rest.err()).contains("has since brought newer rows");
    assertThat(DB.rows("table whole")).containsExactly("4");
    assertThat(run("replay --file tuesday.csv", ExitCode.OK).out())
        .contains(tuesday, "may overwrite the newer rows");
  }

  private static String load(String name, String text, String options) {
    Path file = Launch.write(dir.resolve(name), text);
    return objects(CliTest.run("load " + file + " --json --kafka " + kafka + " " + options))
        .get(0)
        .string("loadId");
  }

  private static CliTest.Ran run(String line, ExitCode expected) {
    CliTest.Ran ran = CliTest.run(line + " --kafka " + kafka);
    assertThat(ran.code()).as("%s", ran).isEqualTo(expected);
    return ran;
  }

  private static List<JsonObject> objects(CliTest.Ran ran) {
    return ran.out().lines().map(JsonObject::parse).toList();
  }
}

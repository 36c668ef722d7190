package io.pgchute.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.json.JsonObject;
import io.pgchute.testkit.TestDatabase;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RejectsIT extends WithTable {
  @Test
  void printedCommandLoadsTheCorrectedRejectFile() throws Exception {
    Charset latin = Charset.forName("windows-1252");
    Files.writeString(
        dir.resolve("a b.csv"), "Report\nid;v\r\n1;a\r\nx;\"café;\n€\"\r\n3;c", latin);

    Launch run =
        direct(
                "load",
                "a b.csv",
                "--table",
                "t",
                "--skip",
                "1",
                "--encoding",
                "windows-1252",
                "--max-rejects",
                "1",
                "--json")
            .exits(3);

    Path rejects = dir.resolve("a b.csv.rejects.csv");
    assertThat(run.err()).contains("a b.csv:4: column \"id\"", "rejected 1 row");
    assertThat(Files.readString(rejects, latin)).isEqualTo("id;v\r\nx;\"café;\n€\"\r\n");
    JsonObject reason =
        JsonObject.parse(Files.readString(dir.resolve("a b.csv.rejects.csv.jsonl")));
    assertThat(reason.names()).containsExactly("file", "line", "column", "message");
    String command = run.json().objects("rejects").get(0).string("reload");
    assertThat(run.err()).contains(command);
    assertThat(command)
        .startsWith(
            "pgchute load 'a b.csv.rejects.csv' --table t --delimiter ';' --encoding windows-1252 --db ")
        .doesNotContain(db.password());

    Files.writeString(rejects, Files.readString(rejects, latin).replace("x;", "2;"), latin);
    direct(
            "load",
            "a b.csv.rejects.csv",
            "--table",
            "t",
            "--delimiter",
            ";",
            "--encoding",
            "windows-1252")
        .exits(0);
    assertThat(rows()).containsExactly("1|a", "2|café;\n€", "3|c");
  }

  @Test
  void earlierRejectsAreNeverOverwrittenAndCanBeFetchedAgain() throws Exception {
    file("a.csv", "x,a\n");
    Launch first =
        direct("load", "a.csv", "--table", "t", "--max-rejects", "all", "--json").exits(3);
    file("a.csv", "y,b\n");
    Launch second =
        direct("load", "a.csv", "--table", "t", "--max-rejects", "all", "--json").exits(3);

    assertThat(dir.resolve("a.csv.rejects.csv")).hasContent("x,a\n");
    assertThat(dir.resolve(second.json().objects("rejects").get(0).string("file")))
        .hasContent("y,b\n");
    direct("status", first.json().string("loadId"), "--rejects", "again.csv").exits(3);
    assertThat(dir.resolve("again.csv")).hasContent("x,a\n");
  }

  @Test
  void namedFileIsSharedOnlyByInputsOfOneShape() {
    file("a.csv", "id,v\nx,a");
    file("b.csv", "id,v\ny,b\n");
    file("c.csv", "v,id\nc,z\n");

    direct("load", "a.csv", "--table", "t", "--rejects", "./a.csv").exits(2);
    direct(
            "load",
            "a.csv",
            "b.csv",
            "c.csv",
            "--table",
            "t",
            "--max-rejects",
            "3",
            "--rejects",
            "bad.csv")
        .exits(3);

    assertThat(dir.resolve("bad.csv")).hasContent("id,v\nx,a\ny,b\n");
    assertThat(dir.resolve("bad.2.csv")).hasContent("v,id\nc,z\n");
  }

  @Test
  void roleWithNoLedgerStillGetsItsRejects() {
    TestDatabase.Role role = db.createRole();
    db.execute("grant insert on t to " + role.name());
    file("a.csv", "1,a\nx,b\n");

    Launch run =
        Launch.start(
            dir, "load", "a.csv", "--table", "t", "--max-rejects", "1", "--db", role.uri());

    assertThat(run.exits(3).err()).contains("No ledger");
    assertThat(dir.resolve("a.csv.rejects.csv")).hasContent("x,b\n");
  }

  @Test
  void dryRunListsEveryErrorAndExitsAsTheLoadWould() {
    file("bad.csv", "id,v\n" + "x,a\n".repeat(30));
    file("good.csv", "1,a\n");

    Launch bad = direct("load", "bad.csv", "--table", "t", "--dry-run", "--json").exits(1);
    Launch good = direct("load", "good.csv", "--table", "t", "--dry-run", "--json").exits(0);

    assertThat(bad.err()).contains("bad.csv:2: ", "bad.csv:31: ", "30 bad rows");
    assertThat(List.of(bad, good)).allMatch(run -> run.json().string("state").equals("checked"));
    assertThat(dir).isDirectoryNotContaining("glob:**rejects*");
    assertThat(rows()).isEmpty();
  }
}

package io.pgchute.connector.routes;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.connector.rig.Input;
import io.pgchute.core.result.ErrorCode;
import io.pgchute.core.result.LoadResult;
import org.junit.jupiter.api.Test;

/** JSON Lines. The inputs have apostrophes in place of double quotes. */
class JsonLinesTest extends OnBothRoutes {
  @Test
  void nullMissingEmptyAndTheWordNullStayApart() {
    table("id int, v text, j json");
    String lines =
        """
        {'id':1,'v':null,'j':null}
        {'ID':2}

        {'j':'','v':'','id':3}
        {'v':'null','j':'null','id':4}
        {'v':{'a': 1},'j':{'b' : [1.0]}}
        {}
        """;

    assertThat(json(lines).rows().skipped()).isEqualTo(1);
    assertThat(rows())
        .containsExactly(
            "1|∅|∅",
            "2|∅|∅",
            "3||\"\"",
            "4|null|\"null\"",
            "∅|{\"a\": 1}|{\"b\" : [1.0]}",
            "∅|∅|∅");
  }

  @Test
  void emptyStringIsNullAndJsonNullIsKeptOnlyByForce() {
    table("id int, j jsonb");
    assertBadRow(json("{'id':'','j':null}\n"), 1, "id");
    assertCommitted(json("{'id':'','j':null}\n", "force-null=id", "force-not-null=j"));
    assertThat(rows()).containsExactly("∅|null");
  }

  @Test
  void nullOptionNamesValuesOutsideJsonColumns() {
    table("id int, v text, j jsonb");
    assertCommitted(json("{'id':-1,'v':'-1','j':-1}\n{'v':''}\n", "null=-1"));
    assertThat(rows()).containsExactly("∅|∅|-1", "∅||∅");
  }

  @Test
  void arraysGoIntoArrays() {
    table("n int[], s text[], j jsonb[]");
    assertCommitted(
        json("{'n':[[1, 2],[null,4]],'s':['a,\\'b\\\\','NULL',null,''],'j':[[1],'x',{'k':1}]}"));

    assertThat(DB.rows("select n, to_json(s), to_json(j) from t"))
        .containsExactly(
            "{{1,2},{NULL,4}}|['a,\\'b\\\\','NULL',null,'']|[[1],'x',{'k': 1}]".replace('\'', '"'));
    table("n int[]");
    assertBadRow(json("{'n':[]}\n{'n':{}}\n"), 2, "n");
  }

  @Test
  void keyFarIntoTheFileLoadsUnlessItsColumnWasLeftToItsDefault() {
    table("n serial, id int, v text");
    String start = "{'id':1" + " ".repeat(1 << 20) + "}\n";

    assertThat(assertBadRow(json(start + "{'n':7}\n"), 2, null)).contains("--columns");
    table("n serial, id int, v text");
    assertCommitted(json(start + "{'v':'late'}\n"));
    assertThat(rows()).containsExactly("1|1|∅", "2|∅|late");
  }

  @Test
  void keysAreRenamedOrIgnoredOnlyWhenAsked() {
    String lines = "{'id':1}\n{'id':2,'name':'a','more':[1]}\n";

    assertThat(assertBadRow(json(lines), 2, null)).contains("\"name\"", "--ignore-extra-columns");
    assertBadRow(json("{'id':1,'v':'a'}\n", "columns=id"), 1, null);
    assertFailed(json("{'a':1}\n"), ErrorCode.BAD_MAPPING);
    LoadResult result = json(lines, "rename=name=v", "ignore-extra-columns");
    assertThat(rows()).containsExactly("1|∅", "2|a");
    assertThat(result.notes()).contains("Ignored the keys \"more\".");
  }

  @Test
  void loneJsonColumnThatNoKeyNamesTakesWholeObjects() {
    table("n serial, doc jsonb");
    assertCommitted(json("{'a':1}\n{'b':2,'c':3}\n"));
    assertThat(rows()).containsExactly("1|{\"a\": 1}", "2|{\"b\": 2, \"c\": 3}");
  }

  @Test
  void eachBadLineIsOneReject() {
    String lines = "{'id':1,'id':1}\n[2]\n{'v':'\\ud800'}\n{'id':4\n{'id':5}\n{'id':6,'Id':6}\n";

    assertThat(json(lines, "max-rejects=5").rows().rejected()).isEqualTo(5);
    assertThat(rows()).containsExactly("5|∅");
  }

  private LoadResult json(String lines, String... options) {
    return run(Input.of("in.jsonl", lines.replace('\'', '"')).into("t", options));
  }
}

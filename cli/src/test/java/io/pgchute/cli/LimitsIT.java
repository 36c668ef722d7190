package io.pgchute.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.pgchute.core.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input past a stated limit is refused by name, and never by running a 256 MiB heap out. */
class LimitsIT extends WithTable {
  private static final String START = "id,v\n1,a\n";
  private static final String MEBIBYTE = "x".repeat(1 << 20);

  /** Runs a script that ends in a load, and returns the load's place and message. */
  private String refusal(String script) {
    Map<String, String> environment = new HashMap<>(pgVariables());
    environment.put("PGCHUTE_OPTS", "-Xmx256m");
    JsonObject error =
        Launch.script(dir, environment, script + " --json").exits(1).json().object("error");
    assertThat(rows()).isEmpty();
    assertThat(db.value("select to_regclass('fresh')")).isEqualTo("∅");
    return (error.has("line") ? error.integer("line") + ": " : "") + error.string("message");
  }

  private void pack(String name, String text) throws IOException {
    OutputStream file = Files.newOutputStream(dir.resolve(name));
    try (OutputStream out =
        name.endsWith("gz") ? new GZIPOutputStream(file) : new ZstdOutputStream(file)) {
      out.write(text.getBytes(US_ASCII));
    }
  }

  /** Held as objects, the reasons of these few chunks would fill the heap. */
  @Test
  void fileOfNothingButShortBadRowsIsSetAsideWhole() throws IOException {
    int count = 2_000_000;
    file("bad.csv", "x,\n".repeat(count));
    Map<String, String> environment = new HashMap<>(pgVariables());
    environment.put("PGCHUTE_OPTS", "-Xmx256m");

    Launch run =
        Launch.script(
            dir, environment, "\"$0\" load bad.csv --table t --max-rejects all --workers 8 --json");

    assertThat(run.exits(3).json().integer("rowsRejected")).isEqualTo(count);
    assertThat(Files.mismatch(dir.resolve("bad.csv"), dir.resolve("bad.csv.rejects.csv")))
        .isEqualTo(-1);
  }

  @Test
  void recordPastTheLargestSize() {
    file("big.csv", START + "2," + MEBIBYTE.repeat(64) + "\n3,c\n");

    assertThat(refusal("\"$0\" load big.csv --table t"))
        .startsWith("3: ")
        .contains("--max-record-size");
    assertThat(refusal("\"$0\" load big.csv --table fresh --create --max-rejects all"))
        .startsWith("3: ")
        .contains("--max-record-size");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zst"})
  void streamThatExpandsWithoutEndIntoOneRecord(String kind) throws IOException {
    pack("start." + kind, START + "2,");
    pack("more." + kind, MEBIBYTE.repeat(16));
    String endless = "(cat start.*; while cat more.*; do :; done) 2>/dev/null | ";

    assertThat(refusal(endless + "\"$0\" load - --table t"))
        .startsWith("3: ")
        .contains("--max-record-size");
  }

  @Test
  void recordWithAMillionColumns() {
    String wide = "c,".repeat(999_999) + "c\n";
    file("row.csv", START + wide);
    file("header.csv", wide + wide);

    assertThat(refusal("\"$0\" load row.csv --table t"))
        .startsWith("3: ")
        .contains("1000000 fields instead of 2");
    assertThat(refusal("\"$0\" load header.csv --table t"))
        .startsWith("1: ")
        .contains("2000 or more fields");
    assertThat(refusal("\"$0\" load header.csv --table fresh --create")).contains("1600 columns");
  }
}

package io.pgchute.core.input;

import static io.pgchute.core.input.AnyFormat.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The syntax of JSON Lines. The oracle for a value is the server's own parser. */
class JsonLinesReadingTest {
  private static final String[] SCALARS = {"0", "-1.5e+3", "12E2", "true", "false", "null"};
  private static final String[] TEXTS = {
    "a",
    "bcdefghijk",
    "é",
    "𝄞",
    " ",
    "\\\"",
    "\\\\",
    "\\/",
    "\\b",
    "\\f",
    "\\n",
    "\\r",
    "\\t",
    "\\u0041",
    "\\u00e9",
    "\\u20AC",
    "\\ud834\\udd1e",
    "]",
    "}",
    ","
  };
  private static final String DAMAGE = "\"\\,:[]{}0-.eu \t\001d";

  private final Random random = new Random(3);

  @Test
  void valuesAreThoseThatTheServerFindsOrBothRefuse() throws SQLException {
    int valid = 0;
    try (TestDatabase database = TestDatabase.create();
        Connection connection = database.connect();
        PreparedStatement query =
            connection.prepareStatement(
                "select j ->> 'k', j::jsonb from (select ?::text::json) t(j)")) {
      for (int round = 0; round < 2000; round++) {
        String line = "{\"k\":" + damaged(value(0)) + "}";
        String found =
            read("in.jsonl", new ByteArrayInputStream(line.getBytes(UTF_8)), Inputs.spec())
                .records()
                .get(0);

        query.setString(1, line);
        try (ResultSet row = query.executeQuery()) {
          row.next();
          assertThat(found)
              .as(line)
              .isEqualTo("1:" + (row.getString(1) == null ? "∅" : row.getString(1)));
          valid++;
        } catch (SQLException e) {
          assertThat(found).as(line).matches("(?s)1!.*|.*(\\x00|\\\\u0000).*");
        }
      }
    }
    assertThat(valid).isBetween(1000, 1800);
  }

  @Test
  void headHasTheKeysInTheOrderInWhichTheyAppear() {
    AnyFormat.Read read = read("{\"b\":1,\"\\u0061\":{\"x\":2}}\r\n \n{\"c\":NaN,\"a\":-Infinity}");

    assertThat(read.head().firstRecord()).containsExactly("b", "a", "c");
    assertThat(read.records()).containsExactly("1:1|{\"x\":2}|∅", "2:", "3:∅|-Infinity|NaN");
  }

  @Test
  void badLineIsOneBadRecord() {
    String lines =
        "{'a':1,'\\u0061':2}\n3\n{'a':'\\udd1e'}\n{'a':1}{'a':2}\n{'a':1,}\n{'a':'b\n{'a':7}";

    List<String> records = read(lines.replace('\'', '"'), "format", "jsonl").records();

    List<String> reasons =
        List.of(
            "twice", "not a JSON object", "surrogate", "at byte 8", "a key", "ends inside", "7:7");
    assertThat(records)
        .zipSatisfy(reasons, (record, reason) -> assertThat(record).contains(reason));
  }

  @Test
  void limitsAreThoseStated() {
    assertThat(first("{\"a\":" + "[".repeat(999) + "]".repeat(999) + "}")).startsWith("1:");
    assertThat(first("{\"a\":" + "[".repeat(1_000_000))).contains("1000 levels");
    assertThat(first("{\"" + "k".repeat(1024) + "\":1}")).startsWith("1:");
    assertThat(first("{\"" + "k".repeat(1025) + "\":1}")).contains("1024 bytes");
    assertThat(first(keys(0, 4097))).contains("4096 keys");
  }

  @Test
  void keysThatNeverRepeatDoNotFillTheScanner() {
    String lines =
        IntStream.range(0, 9).mapToObj(i -> keys(i * 4096, 4096)).collect(Collectors.joining("\n"));

    assertThat(read(lines).records()).hasSize(9).noneMatch(record -> record.contains("!"));
  }

  @Test
  void arrayOrObjectOverSeveralLinesIsRefusedAsAWhole() {
    for (String array :
        List.of("[\n  {\n    \"a\": 1\n  }\n]\n", "[{\"a\":1},{\"a\":2}]", "[\n{\"a\":1}\n]")) {
      assertThat(read(array).fault()).contains("one JSON array", "jq");
    }
    assertThat(read("{\n  \"a\": 1\n}\n").fault()).contains("spread over lines");
  }

  private static String first(String line) {
    return read(line, "format", "jsonl").records().get(0);
  }

  private static String keys(int from, int count) {
    return IntStream.range(from, from + count)
        .mapToObj(i -> "\"" + i + "\":0")
        .collect(Collectors.joining(",", "{", "}"));
  }

  private String value(int depth) {
    int kind = random.nextInt(depth < 3 ? 5 : 3);
    if (kind == 0) {
      return SCALARS[random.nextInt(SCALARS.length)];
    }
    if (kind < 3) {
      return random
          .ints(random.nextInt(5), 0, TEXTS.length)
          .mapToObj(i -> TEXTS[i])
          .collect(Collectors.joining("", "\"", "\""));
    }
    return IntStream.range(0, random.nextInt(4))
        .mapToObj(i -> (kind == 3 ? "" : "\"" + i + "\" : ") + value(depth + 1))
        .collect(
            Collectors.joining(
                random.nextBoolean() ? "," : " , ", kind == 3 ? "[" : "{", kind == 3 ? "]" : " }"));
  }

  private String damaged(String json) {
    int at = random.nextInt(json.length());
    if (random.nextBoolean() || Character.isSurrogate(json.charAt(at))) {
      return json;
    }
    return json.substring(0, at)
        + DAMAGE.charAt(random.nextInt(DAMAGE.length()))
        + json.substring(at + random.nextInt(2));
  }
}

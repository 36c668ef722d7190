package io.pgchute.bridge.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.pgchute.core.result.LoadException;
import io.pgchute.core.result.Problem;
import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RulesTest {
  private static final LoadSpec UPSERT =
      LoadSpec.EMPTY.with(Option.MODE, "upsert").with(Option.KEY, "id");

  @Test
  void namedRuleOutranksPlainKeysWhichOutrankTheCommandLine() {
    LoadSpec commandLine =
        LoadSpec.forTable("t")
            .with(Option.CREATE, "true")
            .with(Option.SKIP, "2")
            .with(Option.LIMIT, "9");
    Rules rules =
        parse(
            """
            mode=upsert
            key=id
            set=source_file={file}
            set=load_id={loadId}
            skip=1
            ready=marker
            orders.include=orders-*.csv, orders-*.csv.gz
            orders.table=sales.orders
            orders.create=false
            returns.include=returns-*
            returns.include=rma-*
            returns.mode=append
            returns.set=kind=return
            returns.ready=rename
            returns.quiet-period=2m
            returns.on-failure=hold
            """,
            commandLine);

    LoadSpec both = commandLine.with(Option.SKIP, "1");
    LoadSpec orders =
        both.overriddenBy(UPSERT)
            .without(Option.CREATE)
            .with(Option.TABLE, "sales.orders")
            .with(Option.SET, "source_file={file}", "load_id={loadId}");
    assertThat(rules.matching("orders-1.csv.gz"))
        .containsExactly(
            new Rule("orders", orders, Optional.of("marker"), Optional.empty(), Optional.empty()));
    assertThat(rules.matching("rma-1"))
        .containsExactly(
            new Rule(
                "returns",
                both.with(Option.MODE, "append").with(Option.SET, "kind=return"),
                Optional.of("rename"),
                Optional.of(Duration.ofMinutes(2)),
                Optional.of(OnFailure.HOLD)));
    assertThat(rules.matching("other.csv")).isEmpty();
  }

  @Test
  void plainKeysWithTheirOwnIncludeAreARuleBesideTheOthers() {
    Rules rules = parse("include=*.csv\nv1.2.include=a*", LoadSpec.EMPTY);

    assertThat(rules.matching("b.csv")).extracting(Rule::name).containsExactly("");
    assertThat(rules.matching("a.txt")).extracting(Rule::name).containsExactly("v1.2");
    assertThat(rules.matching("a.csv")).hasSize(2);
  }

  @Test
  void whatIsInheritedDependsOnTheRulesOwnModeAndFormat() {
    assertThat(options("mode=replace", UPSERT).given()).containsOnlyKeys(Option.MODE);
    assertThat(options("mode=append\na.include=*\na.mode=upsert", UPSERT)).isEqualTo(UPSERT);
    assertThat(options("key=id\na.include=*", UPSERT.without(Option.KEY))).isEqualTo(UPSERT);
    assertThat(options("delimiter=;\na.include=*\na.format=jsonl", LoadSpec.EMPTY).given())
        .containsOnlyKeys(Option.FORMAT);
  }

  static Stream<Arguments> spellings() {
    return Stream.of(
        Arguments.of("null=\\N", Option.NULL, "\\N"),
        Arguments.of("null=\\\\N", Option.NULL, "\\N"),
        Arguments.of("null=", Option.NULL, ""),
        Arguments.of("null=\\unknown", Option.NULL, "\\unknown"),
        Arguments.of("escape=\\\nskip=1", Option.ESCAPE, "\\"),
        Arguments.of("escape=\\ \r\nskip=1", Option.ESCAPE, "\\"),
        Arguments.of("delimiter=\\t", Option.DELIMITER, "\t"),
        Arguments.of("delimiter=\\" + "u0020  ", Option.DELIMITER, " "),
        Arguments.of("delimiter==", Option.DELIMITER, "="),
        Arguments.of("delimiter=#", Option.DELIMITER, "#"),
        Arguments.of("\uFEFFtable: größe \t\r\n", Option.TABLE, "größe"),
        Arguments.of("! one\\\r  # two\r\r  table  =  t\r", Option.TABLE, "t"),
        Arguments.of("table t", Option.TABLE, "t"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void valueMeansWhatItsWriterMeant(String text, Option option, String value) {
    assertThat(options(text, LoadSpec.EMPTY).all(option)).containsExactly(value);
  }

  @Test
  void whatPropertiesStoresReadsBack() throws IOException {
    Random random = new Random(1);
    String alphabet = " \t\n\r\f\\=:#!Nuté€";
    for (int round = 0; round < 500; round++) {
      String value =
          random
                  .ints(random.nextInt(6), 0, alphabet.length())
                  .mapToObj(i -> "" + alphabet.charAt(i))
                  .collect(Collectors.joining())
              + "x";
      Properties stored = new Properties();
      stored.setProperty("null", value);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      stored.store(bytes, "café");

      assertThat(
              Rules.parse(bytes.toByteArray(), LoadSpec.EMPTY)
                  .all()
                  .get(0)
                  .options()
                  .all(Option.NULL))
          .containsExactly(value);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          skip=1~delimeter=;                       | 2 | no key "delimeter". Did you mean delimiter?
          --mode=upsert                            | 1 | Did you mean mode?
          a.include=*~a.On_Failure=hold            | 2 | Did you mean on-failure?
          keep-done=7d                             | 1 | A rule takes include
          mode=upsert~~mode=append                 | 3 | given on line 1 already
          mode=upsrt                               | 1 | mode must be append or
          create=yes                               | 1 | create must be true or false
          create                                   | 1 | A flag takes true or false
          columns=a,\\~b                           | 2 | no value continues
          ready=soon                               | 1 | quiet or marker or rename
          on-failure=stop                          | 1 | hold or continue
          quiet-period=400d                        | 1 | at most 365d
          skip=1~set=id={load_id}                  | 2 | Only {file} and {loadId}
          set=src=from {FileName}                  | 1 | Only {file} and {loadId}
          skip=1~max-shrink=20%                    | 2 | max-shrink needs a mode
          exclude=*.pdf                            | 1 | no include matches
          rejects=out.csv                          | 1 | cannot name a path
          include=../*.csv                         | 1 | cannot name a path
          a.include=*~a.dry-run=true               | 2 | without loading them
          include={a,b                             | 1 | a } for each {
          include=[ab                              | 1 | must not end inside
          include=a,,b                             | 1 | none of them empty
          orders.include=*~order.mode=upsert       | 2 | Add order.include
          skip=1~key=id                            | 2 | key needs mode upsert or ignore
          a.include=*~a.mode=append~a.key=id       | 3 | key needs mode upsert or ignore
          mode=append~key=id~a.include=*           | 2 | key needs mode upsert or ignore
          format=jsonl~quote=none                  | 2 | quote does not apply
          skip=1~delete-matching=load={loadId}     | 2 | which no row has
          """)
  void errorNamesItsLineAndCause(String text, long line, String words) {
    Problem problem = problemOf(text.replace('~', '\n').getBytes(UTF_8));

    assertThat(problem.message()).contains(words);
    assertThat(problem.line()).isEqualTo(line);
  }

  @Test
  void fileThatIsNoUsableTextIsRefused() {
    assertThat(problemOf(new byte[0]).message()).contains("empty");
    assertThat(problemOf("#".repeat(Rules.MAX_BYTES + 1).getBytes(UTF_8)).message())
        .contains("64 KiB");
    assertThat(problemOf("skip=1".getBytes(StandardCharsets.UTF_16)).message()).contains("UTF-16");
    assertThat(problemOf("\nnull=é".getBytes(StandardCharsets.ISO_8859_1)).line()).isEqualTo(2);
  }

  private static Problem problemOf(byte[] file) {
    return assertThrows(LoadException.class, () -> Rules.parse(file, LoadSpec.EMPTY)).problem();
  }

  private static LoadSpec options(String text, LoadSpec commandLine) {
    return parse(text, commandLine).all().get(0).options();
  }

  private static Rules parse(String text, LoadSpec commandLine) {
    return Rules.parse(text.getBytes(UTF_8), commandLine);
  }
}

package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY: the order of a date's numbers is never guessed. */
class DateReadingsTest extends AgainstCopy {
  @BeforeAll
  static void createTypes() throws SQLException {
    oracle.query("create domain due as date; create type visit as (who text, day due)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date|03/04/2026|3 April or 4 March|dmy or mdy",
        "date|3.4.2026|3 April or 4 March|dmy or mdy",
        "date|03 04 2026|3 April or 4 March|dmy or mdy",
        "date|Fri, 03/04/2026|3 April or 4 March|dmy or mdy",
        "timestamp|03-04-2026 10:00|3 April or 4 March|dmy or mdy",
        "timestamptz|10:00 03/04/2026|3 April or 4 March|dmy or mdy",
        "date|03 / 04 / 2026|3 April or 4 March|dmy or mdy",
        "date|03/04/99|3 April or 4 March|dmy or mdy",
        "date|13/04/26|13 April 2026 or 26 April 2013|dmy or ymd",
        "date|03/04/26|3 April 2026, 4 March 2026 or 26 April 2003|dmy, mdy or ymd"
      })
  void aDateThatReadsSeveralWaysIsRefused(String type, String text, String days, String orders)
      throws SQLException {
    assertThat(oracle.column(type).refusal(text))
        .isEqualTo(
            '"'
                + text
                + "\" could be "
                + days
                + ". Add --date-order "
                + orders
                + ", or --date-format.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dmy", "mdy", "ymd"})
  void aDateThatReadsOneWayIsTakenThatWayInEveryDatabase(String order) throws SQLException {
    oracle.query("set datestyle = 'ISO, " + order + "'");
    Oracle.Column column = oracle.column("date");
    assertThat(column.rules.defaultDateOrder()).isEqualTo(order);
    List<String> usual = Texts.split("13/04/2026|4/13/2026|04.04.2026|13-04-99|04/13/26|2026/4/3");
    List<String> days =
        Texts.split("2026-04-13|2026-04-13|2026-04-04|1999-04-13|2026-04-13|2026-04-03");
    column.assertFast(usual);
    for (String around : Texts.split("%s| %s |%s 10:00 EST|%s Mon")) {
      assertThat(column.stored(usual.stream().map(around::formatted).toArray(String[]::new)))
          .isEqualTo(days);
    }
    assertThat(column.stored("99/04/13", "13/04/0044 BC", "13/13/2026", "31/04/2026", "31/04/26"))
        .containsExactly(
            "1999-04-13", "0044-04-13 BC", Oracle.REFUSED, Oracle.REFUSED, Oracle.REFUSED);
  }

  @Test
  void aNumberPaddedBeyondTwoDigitsIsTheYear() throws SQLException {
    oracle.query("set datestyle = 'ISO, YMD'");

    assertThat(oracle.column("date").stored("01/01/0001", " 01/01/0001", "3-3-026"))
        .containsExactly("0001-01-01", "0001-01-01", "0026-03-03");
  }

  @Test
  void withNoOrderTheFastPathAgreesWithTheSlowOne() throws SQLException {
    Oracle.Column column = oracle.column("date");
    List<String> dates =
        texts.many(
            400,
            () ->
                texts.between(0, 33)
                    + "/"
                    + texts.between(0, 15)
                    + "/"
                    + texts.oneOf("|0|19")
                    + texts.between(0, 40));
    assertThat(column.stored(dates.toArray(String[]::new)))
        .isEqualTo(column.stored(dates.stream().map(date -> " " + date).toArray(String[]::new)));
  }

  @Test
  void aDateTakenWithNoOrderIsTheOnlyOneThatCopyCanReadThere() throws SQLException {
    List<String> dates =
        texts.withSlips(
            texts.many(
                150,
                () ->
                    texts.oneOf("|||Mon |10:00 |10:00 PM |(|'")
                        + texts.between(1, 16)
                        + texts
                            .oneOf("/%d/|-%d-|.%d.| %d |, %d, |. %d. | / %d / |//%d//|_%d_")
                            .formatted(texts.between(1, 16))
                        + texts.oneOf("2026|26|99")
                        + texts.oneOf("||| 10:00|T10:00| BC")),
            "/.- ,;");
    List<String> ours = oracle.column("date").stored(dates.toArray(String[]::new));
    List<String> guesses = new ArrayList<>();
    for (String order : Texts.split("dmy|mdy|ymd")) {
      List<String> theirs = oracle.column("date", inOrder(order)).storedByCopy(dates);
      for (int i = 0; i < dates.size(); i++) {
        List<String> both = List.of(ours.get(i), theirs.get(i));
        boolean paddedYear = order.equals("ymd") && dates.get(i).matches(".*\\D0\\d\\d.*");
        if (!paddedYear && !both.contains(Oracle.REFUSED) && !ours.get(i).equals(theirs.get(i))) {
          guesses.add("[" + dates.get(i) + "] is " + both + " in " + order);
        }
      }
    }

    assertThat(ours).contains(Oracle.REFUSED).anyMatch(day -> day.startsWith("2026"));
    assertThat(guesses).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date[]|{2026-01-02,%s}",
        "due[]|{\"%s\"}",
        "daterange|[2020-01-01,%s)",
        "tstzmultirange|{[\"%s 10:00\",)}",
        "visit|(Jan,%s)"
      })
  void aDateInsideAnotherValueIsNotGuessedEither(String type, String around) throws SQLException {
    String text = around.formatted("03/04/2026");
    Oracle.Column column = oracle.column(type);

    assertThat(column.refusal(text))
        .isEqualTo("\"03/04/2026\" could be 3 April or 4 March. Add --date-order dmy or mdy.");
    List<String> iso = column.stored(around.formatted("2026-04-03"));
    assertThat(iso).doesNotContain(Oracle.REFUSED);
    assertThat(oracle.column(type, inOrder("dmy")).stored(text)).isEqualTo(iso);
  }

  @Test
  void numbersThatAreNoDateAreLeftAlone() throws SQLException {
    oracle.column("text[]").assertSameAsCopy(List.of("{03/04/2026}"));
    oracle
        .column("timestamptz[]")
        .assertSameAsCopy(
            Texts.split(
                "{2026-03-04,2026-01-02}|{2026-03-04 10:11:12.05-03,2026.3.4}|{04/13/2026}"));
  }

  @Test
  void aVeryLongTextIsRefusedLikeAnyOther() throws SQLException {
    assertThat(oracle.column("date").refusal("1:1 x".repeat(50_000))).startsWith("invalid input");
  }

  @Test
  void aDateThatDoesNotFitTheGivenOrderPointsAtTheOption() throws SQLException {
    Oracle.Column column = oracle.column("date", inOrder("mdy"));

    assertThat(column.refusal("13/04/2026"))
        .endsWith("name that with --date-order or --date-format.");
    assertThat(column.refusal("02/30/2026")).endsWith("out of range: \"02/30/2026\".");
  }

  private static LoadSpec inOrder(String order) {
    return LoadSpec.EMPTY.with(Option.DATE_ORDER, order);
  }
}

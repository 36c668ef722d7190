package io.pgchute.core.encode;

import static org.assertj.core.api.Assertions.assertThat;

import io.pgchute.core.spec.LoadSpec;
import io.pgchute.core.spec.Option;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Invariant 5, same values as COPY, for dates and times. */
class TimeEncodersTest extends AgainstCopy {
  private static final String SLIPS = "0123569-+/.: TZtzAPM\0";
  private static final String ODD_TIMES =
      "|24:00|24:00:00|24:00:01|23:59:60|23:59:59.9999995|12:60|1:2:3|10:20.5|10:20:30.|102030"
          + "|allballs|00:00 AM|13:00 PM|12:00 am|12:00 PM|10:00+16|10:00+15:59|10:00-00:60"
          + "|10:00:00.0000005|10:00:00.0000015|10:00:00.12345678901|10:00 UTC|10:00 PM-05|10:00+01:02:03";
  private static final String ODD_DATES =
      "|infinity|-infinity|epoch|0000-00-00|0000-01-01|0001-01-01|9999-12-31|10000-01-01|1900-02-29"
          + "|2000-02-29|2100-02-29|2024-02-30|2025-04-31|2025-13-01|1582-10-10|0044-03-15 BC|20250102"
          + "|2025-032|2025.032|J2451545|Jan 8, 1999|08-Jan-99|1999-01-08 |2025-01-02T|2025-01-02Z"
          + "|2025-01-02 10:00 Asia/Tokyo|2025-01-02 10:00 EST|1850-01-01 12:00|2150-07-01 12:00"
          + "|1899-12-31 23:00|1900-01-01|1900-01-03|2099-12-31 23:59|2100-01-01|4714-11-23 BC|"
          + ODD_TIMES.substring(1).replaceAll("(^|\\|)", "$12024-12-31 ");

  @ParameterizedTest
  @CsvSource({
    "date,dmy",
    "date,mdy",
    "date,ymd",
    "timestamp,dmy",
    "timestamp(0),mdy",
    "timestamp(3),ymd",
    "timestamptz,mdy",
    "timestamptz(2),dmy"
  })
  void datesAndTimestampsEqualCopy(String type, String order) throws SQLException {
    LoadSpec spec = inZone("America/New_York").with(Option.DATE_ORDER, order);
    boolean zoned = type.startsWith("timestamptz");
    List<String> usual =
        texts.many(
            250,
            () ->
                date(order, zoned ? 1901 : 1, zoned ? 2099 : 9999)
                    + texts.oneOf("| " + time() + "|T" + time()));
    check(oracle.column(type, spec), usual, SLIPS, ODD_DATES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"time", "time(0)", "time(4)"})
  void timesEqualCopy(String type) throws SQLException {
    check(oracle.column(type), texts.many(200, this::time), SLIPS, ODD_TIMES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/Berlin",
        "Europe/Dublin",
        "America/Sao_Paulo",
        "Australia/Lord_Howe",
        "Pacific/Apia",
        "Africa/Casablanca",
        "Asia/Kathmandu"
      })
  void gapsAndOverlapsEqualCopy(String zone) throws SQLException {
    ZoneRules rules = ZoneId.of(zone).getRules();
    List<String> near = new ArrayList<>();
    ZoneOffsetTransition change = rules.nextTransition(Instant.parse("1901-01-01T00:00:00Z"));
    while (change != null && change.getDateTimeBefore().getYear() < 2099) {
      for (LocalDateTime edge : List.of(change.getDateTimeBefore(), change.getDateTimeAfter())) {
        near.add(edge.toString());
        near.add(edge.minusNanos(100).toString());
        near.add(edge.plusSeconds(texts.between(-3600, 3600)).toString());
      }
      change = rules.nextTransition(change.getInstant());
    }
    Oracle.Column column = oracle.column("timestamptz", inZone(zone));
    column.assertFast(near);
    column.assertSameAsCopy(near);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "UTC+3",
        "+03",
        "+03:00",
        "-7.5",
        "CET",
        "europe/paris",
        "AAA3BBB",
        "AAA-30",
        "AAA0BBB,J100,J102"
      })
  void zonesMeanWhatTheServerTakesThemFor(String zone) throws SQLException {
    List<String> times = new ArrayList<>(Texts.split(ODD_DATES));
    times.addAll(texts.many(100, () -> date("ymd", 1890, 2110) + " " + time()));
    times.addAll(texts.many(50, () -> "2025-04-" + texts.between(9, 13) + " " + time()));
    oracle
        .column("timestamptz", inZone(zone).with(Option.DATE_ORDER, "ymd"))
        .assertSameAsCopy(times);
  }

  @Test
  void berlinsGapAndOverlapAreBothHalfPastOneUtc() throws SQLException {
    assertThat(
            oracle
                .column("timestamptz", inZone("Europe/Berlin"))
                .stored("2025-03-30 02:30", "2025-10-26 02:30"))
        .containsExactly("2025-03-30 01:30:00+00", "2025-10-26 01:30:00+00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC+3", "+03:00"})
  void aZoneWrittenAsAnOffsetCountsWestwards(String zone) throws SQLException {
    assertThat(oracle.column("timestamptz", inZone(zone)).stored("2025-01-02 10:00"))
        .containsExactly("2025-01-02 13:00:00+00");
  }

  @Test
  void theEndsOfTheCalendarLoadUnchanged() throws SQLException {
    assertThat(
            oracle.column("date").stored("infinity", "0200-06-01 BC", "1582-10-10", "0000-00-00"))
        .containsExactly("infinity", "0200-06-01 BC", "1582-10-10", Oracle.REFUSED);
    String[] times = {"-infinity", "0200-06-01 08:00:00 BC", "294276-12-31 23:59:59"};
    assertThat(oracle.column("timestamp").stored(times)).containsExactly(times);
  }

  private static LoadSpec inZone(String zone) {
    return LoadSpec.EMPTY.with(Option.TIMEZONE, zone);
  }

  private String date(String order, int fromYear, int toYear) {
    LocalDate day = LocalDate.ofYearDay(texts.between(fromYear, toYear), texts.between(1, 365));
    String local =
        switch (order) {
          case "dmy" -> "%3$d/%2$d/%1$04d|%3$02d/%2$02d/%4$02d";
          case "mdy" -> "%2$d/%3$d/%1$04d|%2$02d/%3$02d/%4$02d";
          default -> "%1$04d/%2$d/%3$d|%4$02d/%2$02d/%3$02d";
        };
    String pattern = texts.oneOf("%04d-%02d-%02d|" + local).replace("/", texts.oneOf("/|.|-"));
    return Texts.format(
        pattern, day.getYear(), day.getMonthValue(), day.getDayOfMonth(), day.getYear() % 100);
  }

  private String time() {
    int hour = texts.between(0, 23);
    String half = hour <= 12 ? texts.oneOf("||| AM| pm") : "";
    String offset = texts.oneOf("||||Z|+00|-05|+05:30|-0330|+15");
    return Texts.format(texts.oneOf("%d|%02d") + ":%02d", hour, texts.between(0, 59))
        + texts.oneOf(Texts.format("|:%02d|:%1$02d.%s", texts.between(0, 59), texts.digits(1, 9)))
        + half
        + (offset.isEmpty() || (half.isEmpty() && texts.random.nextBoolean())
            ? offset
            : " " + offset);
  }
}

package io.pgchute.cli.args;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhenTest {
  /** The day on which the clocks go forward. */
  private final When when = new When(ZonedDateTime.parse("2026-03-29T09:00+02:00[Europe/Berlin]"));

  @ParameterizedTest
  @CsvSource({
    "now,                            2026-03-29T07:00:00Z,",
    "12h,                            2026-03-28T19:00:00Z,",
    "7d,                             2026-03-22T07:00:00Z,",
    "today,                          2026-03-28T23:00:00Z, 2026-03-29T22:00:00Z",
    "yesterday,                      2026-03-27T23:00:00Z, 2026-03-28T23:00:00Z",
    "2026-07-01,                     2026-06-30T22:00:00Z, 2026-07-01T22:00:00Z",
    "2026-01-05 22:30,               2026-01-05T21:30:00Z,",
    "2026-01-05T22:30:01.5Z,         2026-01-05T22:30:01.5Z,",
    "2026-01-05 22:30:00-05,         2026-01-06T03:30:00Z,",
    "2026-01-05T22:30+05:30,         2026-01-05T17:00:00Z,",
    "2026-01-05 22:30 Asia/Tokyo,    2026-01-05T13:30:00Z,"
  })
  void aDayHasTwoEndsAndATimeOne(String text, Instant start, Instant end) {
    assertThat(when.start(text)).isEqualTo(start);
    assertThat(when.end(text)).isEqualTo(end == null ? start : end);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2026",
        "20260304",
        "-1d",
        "1w",
        "2026-02-30",
        "03/04/2026",
        "2026-01-05T25:00",
        "2026-01-05 10:00 Mars"
      })
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> when.start(text)).hasMessageStartingWith("must be a time such as");
  }
}

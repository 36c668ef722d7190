package io.pgchute.cli.args;

import io.pgchute.core.spec.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a point in time. A wrong one throws {@link IllegalArgumentException} with the rest of a
 * sentence that starts with the option's name.
 *
 * @param now its zone is that of a time that names none
 */
public record When(ZonedDateTime now) {
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final Pattern TIME =
      Pattern.compile("(" + DATE + ")[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?) ?([A-Z+-].*)?");
  private static final String FORMS =
      "must be a time such as 12h, 7d, yesterday, 2026-03-04 or 2026-03-04T22:00";

  public static When local() {
    return new When(ZonedDateTime.now(ZoneId.systemDefault()));
  }

  /** A day stands for its start. */
  public Instant start(String text) {
    return read(text, 0);
  }

  /** A day stands for its end. */
  public Instant end(String text) {
    return read(text, 1);
  }

  private Instant read(String text, int daysOn) {
    try {
      return day(text)
          .map(day -> day.plusDays(daysOn).atStartOfDay(now.getZone()).toInstant())
          .orElseGet(() -> moment(text));
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new IllegalArgumentException(FORMS, e);
    }
  }

  private Optional<LocalDate> day(String text) {
    return switch (text) {
      case "today" -> Optional.of(now.toLocalDate());
      case "yesterday" -> Optional.of(now.toLocalDate().minusDays(1));
      default -> text.matches(DATE) ? Optional.of(LocalDate.parse(text)) : Optional.empty();
    };
  }

  private Instant moment(String text) {
    Matcher time = TIME.matcher(text);
    if (time.matches()) {
      ZoneId zone = time.group(3) == null ? now.getZone() : ZoneId.of(time.group(3));
      return LocalDateTime.parse(time.group(1) + "T" + time.group(2)).atZone(zone).toInstant();
    }
    // Elsewhere a bare number is seconds, but here it is more likely a year or a date.
    if (text.matches("[0-9 ]*")) {
      throw new IllegalArgumentException("it has no unit");
    }
    return now.toInstant().minus(text.equals("now") ? Duration.ZERO : Values.duration(text));
  }
}

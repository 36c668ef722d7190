package io.pgchute.core.encode;

import java.util.Locale;

/** The ways to read three numbers as a date. */
enum DateOrder {
  DMY,
  MDY,
  YMD;

  static DateOrder ofLabel(String label) {
    return valueOf(label.toUpperCase(Locale.ROOT));
  }

  /** The year that the server takes a year of one or two digits for. */
  static int fullYear(int shortYear) {
    return shortYear + (shortYear < 70 ? 2000 : 1900);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The place, from 0, of the part {@code 'D'}, {@code 'M'} or {@code 'Y'}. */
  int placeOf(char part) {
    return name().indexOf(part);
  }
}

package io.pgchute.stack;

import java.util.Locale;

/**
 * Kafka changes the case of setting values in the JVM's default locale, at start and at every later
 * change of configuration, so a broker cannot run where "classic" becomes "CLASSİC".
 */
final class KafkaLocale {
  private KafkaLocale() {}

  /** Gives a Turkish or Azerbaijani JVM the neutral case rules, and leaves its formats alone. */
  static synchronized void makeSafe() {
    if (!"i".toUpperCase(Locale.getDefault()).equals("I")) {
      Locale format = Locale.getDefault(Locale.Category.FORMAT);
      Locale display = Locale.getDefault(Locale.Category.DISPLAY);
      Locale.setDefault(Locale.ROOT);
      Locale.setDefault(Locale.Category.FORMAT, format);
      Locale.setDefault(Locale.Category.DISPLAY, display);
    }
  }
}

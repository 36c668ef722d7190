package io.pgchute.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The terminal's size in characters. */
record ScreenSize(int rows, int columns) {
  private static final ScreenSize USUAL = new ScreenSize(24, 80);
  private static final Pattern ANSWER = Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,3})\\s*");

  /** Java cannot tell it, and it changes with the window, so stty is asked each time. */
  static ScreenSize now() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      Matcher size = ANSWER.matcher(new String(stty.getInputStream().readAllBytes(), UTF_8));
      return size.matches()
          ? new ScreenSize(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)))
          : USUAL;
    } catch (IOException e) {
      return USUAL;
    }
  }
}
